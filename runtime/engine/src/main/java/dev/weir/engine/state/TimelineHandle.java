package dev.weir.engine.state;

import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Timeline;
import java.lang.invoke.MethodHandles;

/** An operator's view of a {@link TimelineTable}. It is copied per type, so that its calls to the cells are inlined. */
final class TimelineHandle implements Timeline<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Cursor cursor;
    private final TimelineTable table;
    private final TimelineLists lists;
    private final Cells<Object> cells;
    private final Marks marks;

    TimelineHandle(Cursor cursor, TimelineTable table) {
        this.cursor = cursor;
        this.table = table;
        this.lists = table.lists;
        this.cells = table.cells;
        this.marks = table.marks;
    }

    @Override
    public int size() {
        return lists.size(cursor.slot());
    }

    @Override
    public int first() {
        return lists.first(cursor.slot());
    }

    @Override
    public int last() {
        return lists.last(cursor.slot());
    }

    @Override
    public int lastAt(long time) {
        return lists.lastAt(cursor.slot(), time);
    }

    @Override
    public int next(int entry) {
        return lists.next(entry);
    }

    @Override
    public int previous(int entry) {
        return lists.previous(entry);
    }

    @Override
    public int ceiling(long time, long sequence) {
        return lists.ceiling(cursor.slot(), time, sequence);
    }

    @Override
    public long time(int entry) {
        return lists.time(entry);
    }

    @Override
    public long sequence(int entry) {
        return lists.sequence(entry);
    }

    @Override
    public Object get(int entry) {
        return cells.get(entry);
    }

    @Override
    public void set(int entry, Object value) {
        Object renewed = Boxes.renew(value);
        cells.set(entry, renewed);
        marks.written(entry);
    }

    @Override
    public int put(long time, long sequence, Object value) {
        int found = ceiling(time, sequence);
        boolean exists = table.isAt(found, time, sequence);
        int entry = exists ? found : table.spareEntry();
        set(entry, value);
        if (!exists) {
            table.insert(cursor.slot(), time, sequence, found);
        }
        return entry;
    }

    @Override
    public void remove(int entry) {
        table.remove(entry);
    }

    @Override
    public void clear() {
        table.clear(cursor.slot());
    }
}
