package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.type.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The selected key's {@link Page}s in one table, as a row of leaves. Flink has no sorted state, so they are the entries of
 * a map, by number. Those that a call needs are read once, and handed back when it ends: on the heap to Flink, and in
 * RocksDB to {@link DiskPages}.
 */
final class Pages {
    static final int ROOT = 0;
    private static final int MAX_ENTRIES = 128;

    private final Cursor cursor;
    private final ValueSerializer serializer;
    private final Entries state;
    private final boolean changesInPlace;
    private final Runnable writeBack = this::writeBack;
    private final Map<Integer, Page> leaves = new HashMap<>();
    private final Set<Integer> changed = new HashSet<>();
    private Page blank = new Page();
    private Page root = blank;
    private long visit = -1;
    private boolean rootWasStored;
    private boolean rootChanged;

    Pages(Cursor cursor, Column column) {
        this.cursor = cursor;
        this.serializer = ValueSerializer.ofPages(column);
        this.state = cursor.openPages(
                new MapStateDescriptor<>(column.table, Keys.serializerOf(column.withType(DataType.INT)), serializer));
        this.changesInPlace = cursor.holdsObjects();
    }

    private Page root() {
        if (visit != cursor.visit) {
            cursor.requireKey();
            visit = cursor.visit;
            leaves.clear();
            Page stored = load(ROOT);
            rootWasStored = stored != null;
            root = stored == null ? blank() : stored;
        }
        return root;
    }

    /** Many calls only find that a key has none. */
    private Page blank() {
        if (!blank.entries.isEmpty()) {
            blank = new Page();
        }
        return blank;
    }

    int size() {
        return root().isIndex() ? root.total : root.entries.size();
    }

    /** There is always one. Only a sole leaf can be empty. */
    int leafCount() {
        return root().isIndex() ? root.entries.size() : 1;
    }

    Page leaf(int position) {
        return root().isIndex() ? leaves.computeIfAbsent(numberOf(position), this::load) : root;
    }

    /** The position of the leaf in which a place belongs. */
    int leafOf(long time, long sequence) {
        if (!root().isIndex()) {
            return 0;
        }
        int found = root.search(time, sequence);
        return Math.max(0, found >= 0 ? found : ~found - 1);
    }

    void insert(int position, int index, Page.Entry entry) {
        Page leaf = leaf(position);
        if (!entry.isLong() && state instanceof DiskPages disk) {
            disk.noteAdded(Cursor.access(() -> serializer.sizeOf(entry.value())));
        }
        leaf.entries.add(index, entry);
        changed(position, 1);
        if (leaf.entries.size() > MAX_ENTRIES) {
            // What is filled in order stays full.
            split(position, index == MAX_ENTRIES && position == leafCount() - 1 ? MAX_ENTRIES : MAX_ENTRIES / 2);
        }
    }

    void remove(int position, int index) {
        Page leaf = leaf(position);
        leaf.entries.remove(index);
        changed(position, -1);
        if (size() == 0) {
            clear();
        } else if (leaf.entries.isEmpty()) {
            root.entries.remove(position);
        }
    }

    /** Notes that a leaf was changed, and has so many entries more. */
    void changed(int position, int growth) {
        if (root.isIndex()) {
            root.total += growth;
            changed.add(numberOf(position));
        }
        if (!rootChanged && (root.isIndex() || !changesInPlace || !rootWasStored)) {
            rootChanged = true;
            cursor.beforeLeaving(writeBack);
        }
    }

    void clear() {
        cursor.requireKey();
        state.clear();
        leaves.clear();
        changed.clear();
        root = blank();
        rootWasStored = false;
        visit = cursor.visit;
    }

    private void split(int position, int kept) {
        if (!root.isIndex()) {
            Page only = root;
            root = new Page();
            root.total = only.entries.size();
            rootWasStored = false;
            adopt(0, only);
            changed(0, 0);
        }
        List<Page.Entry> entries = leaf(position).entries;
        List<Page.Entry> moved = entries.subList(kept, entries.size());
        Page upper = new Page();
        upper.entries.addAll(moved);
        moved.clear();
        if (position == 0) {
            // The first leaf also takes what lies before its place in the index, which must stay in order.
            root.entries.set(0, new Page.Entry(Long.MIN_VALUE, Long.MIN_VALUE, numberOf(0)));
        }
        adopt(position + 1, upper);
    }

    private void adopt(int position, Page leaf) {
        Page.Entry first = leaf.entries.get(0);
        root.entries.add(position, new Page.Entry(first.time, first.sequence, ++root.lastNumber));
        leaves.put(root.lastNumber, leaf);
        changed.add(root.lastNumber);
    }

    private int numberOf(int position) {
        return (Integer) root.entries.get(position).value();
    }

    private @Nullable Page load(int number) {
        return (Page) state.get(number);
    }

    private void writeBack() {
        rootChanged = false;
        if (!root.entries.isEmpty() && !(changesInPlace && rootWasStored)) {
            state.put(ROOT, root);
        }
        if (!changed.isEmpty()) {
            writeLeaves();
        }
    }

    private void writeLeaves() {
        for (int number : changed) {
            Page leaf = requireNonNull(leaves.get(number));
            if (leaf.entries.isEmpty()) {
                state.remove(number);
            } else {
                state.put(number, leaf);
            }
        }
        changed.clear();
    }
}
