package dev.weir.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map per key. A commit writes only the entries that changed. Neither keys nor values are null. */
public interface MapState<K, V> {
    /** The value under {@code key}, or null if there is none. */
    @Nullable
    V get(K key);

    default V getOrDefault(K key, V fallback) {
        V value = get(key);
        return value == null ? fallback : value;
    }

    default boolean containsKey(K key) {
        return get(key) != null;
    }

    void put(K key, V value);

    /** Stores {@code value} unless the key has one already, and returns that one or else null. */
    default @Nullable V putIfAbsent(K key, V value) {
        V present = get(key);
        if (present == null) {
            put(key, value);
        }
        return present;
    }

    void remove(K key);

    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    /** An unmodifiable copy of all entries, sorted if the keys are numbers, text or times. Later changes to the state do not show in it. */
    Map<K, V> toMap();

    void clear();
}
