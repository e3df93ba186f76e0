package dev.weir.engine.state;

import dev.weir.state.MapState;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map's handle that first fetches whatever a call needs from {@link MapPages}. It is copied per type, to be inlined. */
final class PagedMap implements MapState<Object, Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final MapState<Object, Object> resident;
    private final PagedSlots paged;
    private final Cursor cursor;

    PagedMap(MapState<Object, Object> resident, PagedSlots paged, Cursor cursor) {
        this.resident = resident;
        this.paged = paged;
        this.cursor = cursor;
    }

    @Override
    public @Nullable Object get(Object key) {
        fetch(key);
        return resident.get(key);
    }

    @Override
    public Object getOrDefault(Object key, Object fallback) {
        fetch(key);
        return resident.getOrDefault(key, fallback);
    }

    @Override
    public void put(Object key, Object value) {
        fetch(key);
        resident.put(key, value);
    }

    @Override
    public void remove(Object key) {
        fetch(key);
        resident.remove(key);
    }

    @Override
    public int size() {
        Pages pages = paged.at(cursor);
        return resident.size() + (pages == null ? 0 : pages.rows());
    }

    @Override
    public Map<Object, Object> toMap() {
        Pages pages = paged.at(cursor);
        if (pages != null) {
            pages.fetchAll();
        }
        return resident.toMap();
    }

    @Override
    public void clear() {
        Pages pages = paged.at(cursor);
        if (pages != null) {
            pages.discard();
        }
        resident.clear();
    }

    private void fetch(Object key) {
        Pages pages = paged.at(cursor);
        if (pages != null && !resident.containsKey(key)) {
            pages.fetch(key);
        }
    }
}
