package dev.weir.flink.state;

import dev.weir.core.operator.Boxes;

/** A long per key, on the heap. No path through here keeps a box, so the JIT can remove them all. */
final class LongTable extends ValueTable {
    LongTable(Cursor cursor, Column column) {
        super(cursor, column);
    }

    @Override
    public Object getOrDefault(Object fallback) {
        return Boxes.ofLong(held() instanceof Cell cell ? cell.value : (Long) super.getOrDefault(fallback));
    }

    @Override
    public void set(Object newValue) {
        if (newValue instanceof Long number) {
            setLong(number);
        } else {
            super.set(newValue);
        }
    }

    private void setLong(long number) {
        if (held() instanceof Cell cell && !isFollowed()) {
            cell.value = number;
        } else {
            store(number);
        }
    }
}
