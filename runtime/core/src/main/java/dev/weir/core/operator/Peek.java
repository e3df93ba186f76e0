package dev.weir.core.operator;

import dev.weir.state.ValueState;

/** A view of another keyed step's tables. Its handles must not be written to. */
public interface Peek {
    <T> ValueState<T> value(String table);

    <V> Timeline<V> timeline(String table);

    /**
     * Points the handles at the current call's key, until that call ends.
     *
     * @return false if the other step holds nothing for it, and then the handles must not be used
     */
    boolean select(Object key);
}
