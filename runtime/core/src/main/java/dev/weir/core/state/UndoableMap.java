package dev.weir.core.state;

import dev.weir.core.steps.Attempt;
import dev.weir.state.MapState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class UndoableMap<K, V> implements MapState<K, V> {
    private final MapState<K, V> state;
    private final Attempt attempt;

    UndoableMap(MapState<K, V> state, Attempt attempt) {
        this.state = state;
        this.attempt = attempt;
    }

    @Override
    public @Nullable V get(K key) {
        return state.get(key);
    }

    @Override
    public void put(K key, V value) {
        V before = state.get(key);
        state.put(key, value);
        remember(key, before);
    }

    @Override
    public void remove(K key) {
        remember(key, state.get(key));
        state.remove(key);
    }

    @Override
    public int size() {
        return state.size();
    }

    @Override
    public Map<K, V> toMap() {
        return state.toMap();
    }

    @Override
    public void clear() {
        Map<K, V> before = state.toMap();
        attempt.onUndo(() -> before.forEach(state::put));
        state.clear();
    }

    private void remember(K key, @Nullable V before) {
        attempt.onUndo(before == null ? () -> state.remove(key) : () -> state.put(key, before));
    }
}
