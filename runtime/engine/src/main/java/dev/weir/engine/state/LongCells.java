package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Boxes;
import dev.weir.type.DataType;
import java.util.Arrays;

/** Counts and sums: common enough to be spared the start-up cost of {@link PackedCells}. */
final class LongCells extends Cells<Object> {
    private long[] values = new long[0];

    @Override
    public Object get(int id) {
        return Boxes.ofLong(values[id]);
    }

    /** Short enough to be inlined even where it is seldom called. */
    @Override
    public void set(int id, Object value) {
        values[id] = checked(value);
    }

    private static long checked(Object value) {
        if (value instanceof Long number) {
            return number;
        }
        throw Packing.refusal(Freezer.of(DataType.LONG), value);
    }

    @Override
    public void copy(Cells<Object> source, int from, int to) {
        values[to] = ((LongCells) source).values[from];
    }

    @Override
    void clear(int id) {}

    @Override
    public void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    long touch(int[] ids, int from, int to) {
        return Prefetching.touch(values, 1, ids, from, to);
    }

    @Override
    void encode(int id, ByteWriter out) {
        out.writeSignedVarLong(values[id]);
    }

    void encode(int[] ids, int count, ByteWriter out) {
        out.writeSignedVarLongs(values, ids, count);
    }

    @Override
    int width() {
        return Long.BYTES;
    }
}
