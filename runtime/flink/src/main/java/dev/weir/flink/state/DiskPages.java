package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.state.MapState;
import org.jspecify.annotations.Nullable;

/**
 * A map state of {@link Page}s in RocksDB, which stay on the heap until a run of calls ends. Otherwise each event of a busy
 * key would read and write a whole page, and an index that grows with the key's timeline.
 */
final class DiskPages implements Entries {
    /** About how many entries it holds before it writes them out early. */
    private static final int MAX_ENTRIES = 1 << 14;

    /** The same for the stored size of their values. One that replaces another is taken to be as large. */
    private static final int MAX_BYTES = 16 << 20;

    /** One key's pages, by number. Null is one that does not exist. */
    private static final class Held {
        final Map<Object, @Nullable Page> pages = new HashMap<>();
        final Set<Object> changed = new HashSet<>();
        boolean isOnDisk;
        boolean hasIndexOnDisk;
    }

    private final Cursor cursor;
    private final MapState<Object, Object> disk;
    private final Map<Object, Held> byKey = new HashMap<>();
    private int entries;
    private long bytes;

    private long visit = -1;
    private @Nullable Held selected;

    DiskPages(Cursor cursor, MapState<Object, Object> disk) {
        this.cursor = cursor;
        this.disk = disk;
    }

    @Override
    public @Nullable Object get(Object number) {
        Held held = held();
        if (held.isOnDisk && !held.pages.containsKey(number)) {
            load(held, number);
        }
        return held.pages.get(number);
    }

    @Override
    public void put(Object number, Object page) {
        entries += held().changed.add(number) ? weightOf((Page) page) : 1;
        held().pages.put(number, (Page) page);
    }

    /** Counts a value that is new to one of its pages. */
    void noteAdded(int valueBytes) {
        bytes += valueBytes;
    }

    @Override
    public void remove(Object number) {
        held().changed.add(number);
        held().pages.put(number, null);
    }

    @Override
    public void clear() {
        Held held = held();
        if (held.isOnDisk) {
            // Clearing takes an iterator, which steps over all the removed keys that follow.
            Cursor.change(held.hasIndexOnDisk ? disk::clear : () -> disk.remove(Pages.ROOT));
            held.isOnDisk = false;
        }
        held.pages.clear();
        held.changed.clear();
    }

    /** A key's first use in a call is the one time at which no page is half changed. */
    private Held held() {
        if (visit != cursor.visit) {
            if (entries > MAX_ENTRIES || bytes > MAX_BYTES) {
                writeOut();
                cursor.tellBackend(cursor.wrapped());
            }
            visit = cursor.visit;
            selected = byKey.computeIfAbsent(cursor.wrapped(), key -> loadRoot());
        }
        return requireNonNull(selected);
    }

    private Held loadRoot() {
        Held held = new Held();
        load(held, Pages.ROOT);
        Page root = held.pages.get(Pages.ROOT);
        held.isOnDisk = root != null;
        held.hasIndexOnDisk = root != null && root.isIndex();
        return held;
    }

    private void load(Held held, Object number) {
        Page page = (Page) Cursor.access(() -> disk.get(number));
        held.pages.put(number, page);
        entries += weightOf(page);
        bytes += page == null ? 0 : page.bytesRead;
    }

    /** An index holds none of the user's values. */
    private static int weightOf(@Nullable Page page) {
        return page == null || page.isIndex() ? 1 : page.entries.size();
    }

    /** Hands all changes to Flink, which is left at any key, and forgets the pages. */
    void writeOut() {
        byKey.forEach((key, held) -> {
            cursor.tellBackend(key);
            held.changed.forEach(number -> write(number, held.pages.get(number)));
        });
        byKey.clear();
        selected = null;
        entries = 0;
        bytes = 0;
    }

    private void write(Object number, @Nullable Page page) {
        if (page == null) {
            Cursor.change(() -> disk.remove(number));
        } else {
            Cursor.change(() -> disk.put(number, page));
        }
    }
}
