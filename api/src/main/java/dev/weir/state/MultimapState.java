package dev.weir.state;

import java.util.List;
import java.util.Map;

/**
 * A map per key in which each key has a list of values, repeats included. A commit writes only the values that changed.
 * Reads return unmodifiable copies, in which later changes to the state do not show.
 */
public interface MultimapState<K, V> {
    /** Adds a value after those that {@code key} has. */
    void put(K key, V value);

    /** The values under {@code key} in the order of adding; empty if there are none. */
    List<V> get(K key);

    boolean containsKey(K key);

    /** Removes all values under {@code key}. */
    void remove(K key);

    /** The number of values, under all keys together. */
    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    /** All keys, in the order of {@link MapState#toMap}, with their values. */
    Map<K, List<V>> toMap();

    void clear();
}
