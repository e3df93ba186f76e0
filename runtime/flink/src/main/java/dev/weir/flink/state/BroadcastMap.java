package dev.weir.flink.state;

import java.util.Collection;
import java.util.Map;
import org.apache.flink.api.common.state.BroadcastState;
import org.jspecify.annotations.Nullable;

/** A broadcast state, which is a hash map on the heap with any backend. */
record BroadcastMap(BroadcastState<Object, Object> state) implements Entries.Listed {
    @Override
    public @Nullable Object get(Object subKey) {
        return Cursor.access(() -> state.get(subKey));
    }

    @Override
    public void put(Object subKey, Object value) {
        Cursor.change(() -> state.put(subKey, value));
    }

    @Override
    public void remove(Object subKey) {
        Cursor.change(() -> state.remove(subKey));
    }

    @Override
    public void clear() {
        state.clear();
    }

    @Override
    public Collection<Map.Entry<Object, Object>> all() {
        return (Collection<Map.Entry<Object, Object>>) Cursor.access(state::entries);
    }

    @Override
    public int size() {
        return all().size();
    }
}
