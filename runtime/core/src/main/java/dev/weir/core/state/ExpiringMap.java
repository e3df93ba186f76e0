package dev.weir.core.state;

import dev.weir.state.MapState;
import dev.weir.type.DataType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class ExpiringMap<K, V> implements MapState<K, V>, WriteTimes.Entries<K> {
    private final MapState<K, V> state;
    private final WriteTimes<K> times;

    ExpiringMap(MapState<K, V> state, DataType<K> keyType, Lifespan lifespan) {
        this.state = state;
        this.times = new WriteTimes<>(this, keyType, lifespan);
    }

    @Override
    public @Nullable V get(K key) {
        return state.get(key);
    }

    @Override
    public void put(K key, V value) {
        state.put(key, value);
        times.written(key);
    }

    @Override
    public void remove(K key) {
        state.remove(key);
        times.removed(key);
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
        state.clear();
        times.cleared();
    }

    @Override
    public Iterable<K> subKeys() {
        return toMap().keySet();
    }

    @Override
    public void drop(K key) {
        remove(key);
    }
}
