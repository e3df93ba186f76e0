package dev.weir.stream;

import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.KeyedMapper;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.SideOutput;
import dev.weir.state.Expiry;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;

/** Values that may repeat, grouped by key. It offers those steps of a {@link KeyedStream} that a repeat cannot change. */
public interface RetriedKeyedStream<K, V> extends RetriedStream<V> {
    <A> KeyedState<K, A> aggregate(String name, Aggregate.Idempotent<? super V, A> aggregate);

    <A> KeyedState<K, A> aggregate(String name, Aggregate.Idempotent<? super V, A> aggregate, Expiry expiry);

    KeyedStream<K, V> distinct(String name);

    KeyedStream<K, V> distinct(String name, Expiry expiry);

    EventStream<K> keys(String name);

    RetriedStream<V> values();

    RetriedStream<Entry<K, V>> entries();

    <R> RetriedKeyedStream<K, R> mapWithKey(KeyedMapper<? super K, ? super V, ? extends R> function);

    /** Each key has ids of its own, and the values stay grouped. */
    @Override
    <I> KeyedStream<K, V> deduplicate(String name, Mapper<? super V, ? extends I> id, Expiry expiry);

    @Override
    <I> KeyedStream<K, V> deduplicate(
            String name, Mapper<? super V, ? extends I> id, DataType<I> idType, Expiry expiry);

    @Override
    <R> RetriedKeyedStream<K, R> map(Mapper<? super V, ? extends R> function);

    @Override
    RetriedKeyedStream<K, V> filter(Condition<? super V> condition);

    @Override
    <R> RetriedKeyedStream<K, R> flatMap(Mapper<? super V, ? extends Iterable<? extends R>> function);

    @Override
    <R> RetriedKeyedStream<K, R> mapMulti(Expander<? super V, R> function);

    @Override
    <S> RetriedKeyedStream<K, S> side(SideOutput<S> tag);

    @Override
    RetriedKeyedStream<K, V> as(DataType<V> type);

    @Override
    RetriedKeyedStream<K, V> as(Class<V> type);

    @Override
    RetriedKeyedStream<K, V> withTimestamps(Mapper<? super V, Instant> timestamp, Duration delay);

    @Override
    RetriedKeyedStream<K, V> withTimestampMillis(LongMapper<? super V> timestamp, Duration delay);

    @Override
    RetriedKeyedStream<K, V> withTimestamps(Mapper<? super V, Instant> timestamp, WatermarkPolicy policy);

    @Override
    RetriedKeyedStream<K, V> withTimestampMillis(LongMapper<? super V> timestamp, WatermarkPolicy policy);
}
