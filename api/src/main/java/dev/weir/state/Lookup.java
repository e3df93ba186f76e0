package dev.weir.state;

import org.jspecify.annotations.Nullable;

/** The current key's row in a table that someone else writes, as it was when it was last read. */
public interface Lookup<T> {
    /** The row, or null if there is none. */
    @Nullable
    T get();

    default T getOrDefault(T fallback) {
        T row = get();
        return row == null ? fallback : row;
    }
}
