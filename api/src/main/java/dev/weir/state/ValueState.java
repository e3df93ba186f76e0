package dev.weir.state;

import org.jspecify.annotations.Nullable;

/** One value per key. What is stored is a copy wherever the value could be changed; collections come back unmodifiable. */
public interface ValueState<T> {
    /** The current key's value, or null if it has none. */
    @Nullable
    T get();

    /** The current key's value, or {@code fallback}, which is not null, if it has none. */
    T getOrDefault(T fallback);

    boolean isPresent();

    /** Stores a value, which is not null. */
    void set(T value);

    void clear();
}
