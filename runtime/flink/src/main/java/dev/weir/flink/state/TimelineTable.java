package dev.weir.flink.state;

import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Timeline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sorted timeline per key. An entry's name is its index among those that the current call has been shown. */
final class TimelineTable extends Table implements Timeline<Object> {
    private final Cursor cursor;
    private final Pages pages;
    private final boolean sequenced;
    private final List<Page.Entry> named = new ArrayList<>();
    private long visit = -1;

    /** @param sequenced whether sub-keys are {@link Timeline.Moment}s, and not just times or positions */
    TimelineTable(Cursor cursor, Column column, boolean sequenced) {
        super(column);
        this.cursor = cursor;
        this.pages = new Pages(cursor, column);
        this.sequenced = sequenced;
    }

    @Override
    public int size() {
        return pages.size();
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public int first() {
        return atOrAfter(0, 0);
    }

    @Override
    public int last() {
        int leaf = pages.leafCount() - 1;
        return before(leaf, pages.leaf(leaf).entries.size());
    }

    @Override
    public int next(int entry) {
        int leaf = leafOf(entry);
        return atOrAfter(leaf, indexIn(leaf, entry) + 1);
    }

    @Override
    public int previous(int entry) {
        int leaf = leafOf(entry);
        return before(leaf, indexIn(leaf, entry));
    }

    @Override
    public int ceiling(long time, long sequence) {
        int leaf = pages.leafOf(time, sequence);
        int found = pages.leaf(leaf).search(time, sequence);
        return atOrAfter(leaf, found >= 0 ? found : ~found);
    }

    @Override
    public long time(int entry) {
        return named.get(entry).time;
    }

    @Override
    public long sequence(int entry) {
        return named.get(entry).sequence;
    }

    @Override
    public Object get(int entry) {
        return named.get(entry).isLong()
                ? Boxes.ofLong(named.get(entry).number)
                : freezer.expose(named.get(entry).value());
    }

    @Override
    public void set(int entry, Object value) {
        Page.Entry changed = named.get(entry);
        if (changed.isLong() && value instanceof Long number) {
            changed.number = number;
        } else {
            changed.set(freezer.freeze(value));
        }
        pages.changed(leafOf(entry), 0);
        if (isFollowed()) {
            report(entry, changed.value());
        }
    }

    @Override
    public int put(long time, long sequence, Object value) {
        int leaf = pages.leafOf(time, sequence);
        int found = pages.leaf(leaf).search(time, sequence);
        if (found >= 0) {
            int entry = atOrAfter(leaf, found);
            set(entry, value);
            return entry;
        }
        Page.Entry added = new Page.Entry(time, sequence, freezer.freeze(value));
        pages.insert(leaf, ~found, added);
        int entry = nameOf(added);
        report(entry, added.value());
        return entry;
    }

    @Override
    public void remove(int entry) {
        int leaf = leafOf(entry);
        pages.remove(leaf, indexIn(leaf, entry));
        report(entry, null);
    }

    @Override
    public void clear() {
        pages.clear();
        report(null, null);
    }

    @Override
    public void forEachRow(Table.Rows rows) {
        for (int entry = first(); entry != NONE; entry = next(entry)) {
            rows.accept(subKeyOf(entry), get(entry));
        }
    }

    @Override
    public void apply(@Nullable Object subKey, @Nullable Object value) {
        if (subKey == null) {
            clear();
            return;
        }
        Timeline.Moment place = sequenced ? (Timeline.Moment) subKey : new Timeline.Moment((Long) subKey, 0);
        if (value != null) {
            put(place.time(), place.sequence(), value);
        } else if (find(place.time(), place.sequence()) != NONE) {
            remove(find(place.time(), place.sequence()));
        }
    }

    @Override
    void revive() {
        for (int leaf = 0; leaf < pages.leafCount(); leaf++) {
            pages.leaf(leaf).entries.forEach(entry -> entry.set(column.current(entry.value())));
        }
    }

    private void report(int entry, @Nullable Object value) {
        if (isFollowed()) {
            report(subKeyOf(entry), value);
        }
    }

    private Object subKeyOf(int entry) {
        return sequenced ? new Timeline.Moment(time(entry), sequence(entry)) : (Object) time(entry);
    }

    private int leafOf(int entry) {
        return pages.leafOf(time(entry), sequence(entry));
    }

    private int indexIn(int leaf, int entry) {
        return pages.leaf(leaf).search(time(entry), sequence(entry));
    }

    private int atOrAfter(int leaf, int index) {
        List<Page.Entry> entries = pages.leaf(leaf).entries;
        if (index < entries.size()) {
            return nameOf(entries.get(index));
        }
        return leaf + 1 < pages.leafCount() ? atOrAfter(leaf + 1, 0) : NONE;
    }

    private int before(int leaf, int index) {
        if (index > 0) {
            return nameOf(pages.leaf(leaf).entries.get(index - 1));
        }
        return leaf > 0 ? before(leaf - 1, pages.leaf(leaf - 1).entries.size()) : NONE;
    }

    @SuppressWarnings("ReferenceEquality")
    private int nameOf(Page.Entry entry) {
        if (visit != cursor.visit) {
            visit = cursor.visit;
            named.clear();
        }
        if (entry.name >= named.size() || named.get(entry.name) != entry) {
            entry.name = named.size();
            named.add(entry);
        }
        return entry.name;
    }
}
