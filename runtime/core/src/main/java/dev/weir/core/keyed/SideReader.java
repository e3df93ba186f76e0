package dev.weir.core.keyed;

import dev.weir.state.MapState;
import dev.weir.state.SideMap;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reading half of a broadcast table. Copied per step. */
final class SideReader implements SideMap<Object, Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final MapState<Object, Object> table;

    SideReader(MapState<Object, Object> table) {
        this.table = table;
    }

    @Override
    public @Nullable Object get(Object key) {
        return table.get(key);
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public Map<Object, Object> toMap() {
        return table.toMap();
    }
}
