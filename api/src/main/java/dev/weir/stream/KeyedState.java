package dev.weir.stream;

import dev.weir.function.Condition;
import dev.weir.function.Joiner;
import dev.weir.function.KeyedMapper;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * A live map from key to value: the table of its name, or a view of one.
 *
 * <p>A view stores nothing. Its function is called whenever a value is read, for old values too, and so must give the
 * same result each time. Where failures are set aside, a value on which it throws is rejected and is not in the view.
 *
 * <p>A derived state, which is what the methods that take a name make, is a table that follows this state's changes. It
 * cannot be added to a pipeline once this state has stored rows.
 */
public interface KeyedState<K, V> extends KeyedCollection<K, V> {
    <R> KeyedState<K, R> map(Mapper<? super V, ? extends R> function);

    <R> KeyedState<K, R> mapWithKey(KeyedMapper<? super K, ? super V, ? extends R> function);

    /** A view of the values that meet a condition. One that stops meeting it is deleted from the view. */
    KeyedState<K, V> filter(Condition<? super V> condition);

    /** A map and a filter in one: an empty result is not in the view. */
    <R> KeyedState<K, R> filterMap(Mapper<? super V, Optional<R>> function);

    /** States the type of a view's values, where its function's signature does not. */
    KeyedState<K, V> as(DataType<V> type);

    default KeyedState<K, V> as(Class<V> type) {
        return as(DataType.of(type));
    }

    /** A view of one key's value. */
    LiveValue<V> get(K key);

    /** Each key's last value, once, when the input has ended. The stream has no timestamps. */
    SnapshotStream<K, V> atEnd();

    /**
     * Each key's value at every multiple of {@code period} on the wall clock. A round shows all keys at one instant.
     * Rounds that were missed are made up by one, and the end of input brings none.
     *
     * @param why the reason that it does not matter which writes a round shows
     */
    SnapshotStream<K, V> every(Duration period, String why);

    /**
     * Each insertion, update and deletion, in its key's order. A write that leaves a value equal is no change.
     *
     * @param why the reason that the values on the way, which may depend on timing, can be shown
     */
    OrderedKeyedStream<K, Change<V>> changes(String why);

    /** Each value that expires, as it goes. Without an expiry there are none. */
    KeyedStream<K, V> expired();

    /** How many keys have a value. It is stored under the key 0. */
    LiveValue<Long> keyCount(String name);

    /** The whole map as one value. It is stored entry by entry under the key 0, and one worker holds all of it. */
    LiveValue<Map<K, V>> intoSingleton(String name);

    /** A state with a value for each key that both states have. Their keys must be of the same type. */
    <W, R> KeyedState<K, R> join(String name, KeyedState<K, W> right, Joiner<? super V, ? super W, ? extends R> joiner);

    /** A state with a value for each key that this one has. */
    <W, R> KeyedState<K, R> leftOuterJoin(
            String name, KeyedState<K, W> right, Joiner<? super V, ? super Optional<W>, ? extends R> joiner);

    /**
     * The first value of each key that meets a condition. The table {@code name} keeps it, so no key is reported twice.
     *
     * @param why the reason that timing does not matter, such as that the values only grow
     */
    KeyedStream<K, V> threshold(String name, Condition<? super V> condition, String why);

    /** Groups the values by a new key. A value that changes or goes is taken out of the group that it was in. */
    <G> Regrouped<G, V> regroup(Mapper<? super V, ? extends G> group);

    <G> Regrouped<G, V> regroup(Mapper<? super V, ? extends G> group, DataType<G> groupType);
}
