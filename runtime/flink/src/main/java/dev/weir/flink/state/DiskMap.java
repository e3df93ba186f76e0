package dev.weir.flink.state;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.state.MapState;
import org.jspecify.annotations.Nullable;

/**
 * A map state that is reached through the backend, as RocksDB's are. That can only count a map's entries, so the sizes
 * that were asked for last are remembered and kept up.
 */
final class DiskMap implements Entries.Listed {
    private static final int MAX_SIZES = 1 << 14;

    private final Cursor cursor;
    private final MapState<Object, Object> state;

    /** By key, the least recently used first. */
    private final Map<Object, Integer> sizes = new LinkedHashMap<>(16, 0.75f, true);

    DiskMap(Cursor cursor, MapState<Object, Object> state) {
        this.cursor = cursor;
        this.state = state;
    }

    @Override
    public @Nullable Object get(Object subKey) {
        return Cursor.access(() -> state.get(subKey));
    }

    @Override
    public void put(Object subKey, Object value) {
        sizes.computeIfPresent(cursor.wrapped(), (key, size) -> contains(subKey) ? size : size + 1);
        Cursor.change(() -> state.put(subKey, value));
    }

    @Override
    public void remove(Object subKey) {
        sizes.computeIfPresent(cursor.wrapped(), (key, size) -> contains(subKey) ? size - 1 : size);
        Cursor.change(() -> state.remove(subKey));
    }

    private boolean contains(Object subKey) {
        return Cursor.access(() -> state.contains(subKey));
    }

    @Override
    public void clear() {
        sizes.remove(cursor.wrapped());
        state.clear();
    }

    @Override
    public Iterable<Map.Entry<Object, Object>> all() {
        return Cursor.access(state::entries);
    }

    @Override
    public int size() {
        int size = sizes.computeIfAbsent(cursor.wrapped(), key -> count());
        if (sizes.size() > MAX_SIZES) {
            sizes.remove(sizes.keySet().iterator().next());
        }
        return size;
    }

    private int count() {
        int count = 0;
        for (Object unused : all()) {
            count++;
        }
        return count;
    }

    @Override
    public boolean isEmpty() {
        return Cursor.access(state::isEmpty);
    }
}
