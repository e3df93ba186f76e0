package dev.weir.core.operator;

import dev.weir.state.MapState;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;

/** The kinds of table that a runner stores. Their handles point at the current key; all user state is made of them. */
public interface Tables {
    <T> ValueState<T> value(String table, DataType<T> type);

    <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType);

    <V> Timeline<V> timeline(String table, Timeline.Layout layout, DataType<V> type);

    /** Says what of a timeline is worth fetching ahead of an event, by default its last entry. Only speed depends on it. */
    default void expect(String timeline, Timeline.Reach reach) {}

    /** A key's timers that are due at the same time fire in the order of their declaration. */
    Alarm timer(String table, TimeDomain domain, Runnable callback);

    /** A map that is the same for every key. A broadcast edge fills it, and the operator only reads. */
    <K, V> MapState<K, V> broadcast(String table, DataType<K> keyType, DataType<V> valueType);
}
