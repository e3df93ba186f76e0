package dev.weir.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a side input holds. It is the same for every key, and does not change during a call. */
public interface SideMap<K, V> {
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

    int size();

    /** A copy of all entries, as {@link MapState#toMap} makes it. */
    Map<K, V> toMap();
}
