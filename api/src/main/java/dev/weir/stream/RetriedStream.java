package dev.weir.stream;

import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.SideOutput;
import dev.weir.state.Expiry;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;

/**
 * Elements that each arrive at least once, in no set order. It is not an {@link EventStream}, so nothing that a repeat
 * would falsify is on offer: no count, sum, function with state or sink. Stateless steps are those of an {@code
 * EventStream}.
 */
public interface RetriedStream<T> {
    /**
     * Passes on the first element with each id, which is compared as a key is. The table {@code name} remembers an id
     * from its first element until {@code expiry}; a repeat that comes later than that counts as new.
     */
    <I> EventStream<T> deduplicate(String name, Mapper<? super T, ? extends I> id, Expiry expiry);

    <I> EventStream<T> deduplicate(String name, Mapper<? super T, ? extends I> id, DataType<I> idType, Expiry expiry);

    <K> RetriedKeyedStream<K, T> keyBy(Mapper<? super T, ? extends K> key);

    <K> RetriedKeyedStream<K, T> keyBy(Mapper<? super T, ? extends K> key, DataType<K> keyType);

    RetriedStream<T> merge(RetriedStream<T> other);

    RetriedStream<T> merge(EventStream<T> other);

    <R> RetriedStream<R> map(Mapper<? super T, ? extends R> function);

    RetriedStream<T> filter(Condition<? super T> condition);

    <R> RetriedStream<R> flatMap(Mapper<? super T, ? extends Iterable<? extends R>> function);

    <R> RetriedStream<R> mapMulti(Expander<? super T, R> function);

    <S> RetriedStream<S> side(SideOutput<S> tag);

    RetriedStream<T> as(DataType<T> type);

    RetriedStream<T> as(Class<T> type);

    RetriedStream<T> withTimestamps(Mapper<? super T, Instant> timestamp, Duration delay);

    RetriedStream<T> withTimestampMillis(LongMapper<? super T> timestamp, Duration delay);

    RetriedStream<T> withTimestamps(Mapper<? super T, Instant> timestamp, WatermarkPolicy policy);

    RetriedStream<T> withTimestampMillis(LongMapper<? super T> timestamp, WatermarkPolicy policy);
}
