package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.KeyedMapper;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.SideOutput;
import dev.weir.state.Expiry;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Entry;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.RetriedKeyedStream;
import dev.weir.stream.RetriedStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;

/** A retried stream while its pipeline is being defined. It is planned as any other, and only offers less. */
final class PlannedRetries<K, T> implements RetriedKeyedStream<K, T> {
    private final PlannedStream<K, T> stream;

    PlannedRetries(PlannedStream<K, T> stream) {
        this.stream = stream;
    }

    @Override
    public <I> KeyedStream<K, T> deduplicate(String name, Mapper<? super T, ? extends I> id, Expiry expiry) {
        return SequenceSteps.deduplicate(stream, name, id, Signatures.result(id), expiry);
    }

    @Override
    public <I> KeyedStream<K, T> deduplicate(
            String name, Mapper<? super T, ? extends I> id, DataType<I> idType, Expiry expiry) {
        return SequenceSteps.deduplicate(stream, name, id, InferredType.of(idType), expiry);
    }

    @Override
    public <A> KeyedState<K, A> aggregate(String name, Aggregate.Idempotent<? super T, A> aggregate) {
        return stream.aggregate(name, aggregate);
    }

    @Override
    public <A> KeyedState<K, A> aggregate(String name, Aggregate.Idempotent<? super T, A> aggregate, Expiry expiry) {
        return stream.aggregate(name, aggregate, expiry);
    }

    @Override
    public KeyedStream<K, T> distinct(String name) {
        return stream.distinct(name);
    }

    @Override
    public KeyedStream<K, T> distinct(String name, Expiry expiry) {
        return stream.distinct(name, expiry);
    }

    @Override
    public EventStream<K> keys(String name) {
        return stream.keys(name);
    }

    @Override
    public RetriedStream<T> merge(RetriedStream<T> other) {
        return merge(((PlannedRetries<?, T>) other).stream);
    }

    @Override
    public RetriedStream<T> merge(EventStream<T> other) {
        return new PlannedRetries<>(stream.merge(other));
    }

    @Override
    public RetriedStream<T> values() {
        return new PlannedRetries<>(stream.values());
    }

    @Override
    public RetriedStream<Entry<K, T>> entries() {
        return new PlannedRetries<>(stream.entries());
    }

    @Override
    public <K2> RetriedKeyedStream<K2, T> keyBy(Mapper<? super T, ? extends K2> key) {
        return new PlannedRetries<>(stream.keyBy(key));
    }

    @Override
    public <K2> RetriedKeyedStream<K2, T> keyBy(Mapper<? super T, ? extends K2> key, DataType<K2> keyType) {
        return new PlannedRetries<>(stream.keyBy(key, keyType));
    }

    @Override
    public <R> RetriedKeyedStream<K, R> map(Mapper<? super T, ? extends R> function) {
        return new PlannedRetries<>(stream.map(function));
    }

    @Override
    public <R> RetriedKeyedStream<K, R> mapWithKey(KeyedMapper<? super K, ? super T, ? extends R> function) {
        return new PlannedRetries<>(stream.mapWithKey(function));
    }

    @Override
    public RetriedKeyedStream<K, T> filter(Condition<? super T> condition) {
        return new PlannedRetries<>(stream.filter(condition));
    }

    @Override
    public <R> RetriedKeyedStream<K, R> flatMap(Mapper<? super T, ? extends Iterable<? extends R>> function) {
        return new PlannedRetries<>(stream.flatMap(function));
    }

    @Override
    public <R> RetriedKeyedStream<K, R> mapMulti(Expander<? super T, R> function) {
        return new PlannedRetries<>(stream.mapMulti(function));
    }

    @Override
    public <S> RetriedKeyedStream<K, S> side(SideOutput<S> tag) {
        return new PlannedRetries<>(stream.side(tag));
    }

    @Override
    public RetriedKeyedStream<K, T> as(DataType<T> type) {
        return new PlannedRetries<>(stream.as(type));
    }

    @Override
    public RetriedKeyedStream<K, T> as(Class<T> type) {
        return new PlannedRetries<>(stream.as(type));
    }

    @Override
    public RetriedKeyedStream<K, T> withTimestamps(Mapper<? super T, Instant> timestamp, Duration delay) {
        return new PlannedRetries<>(stream.withTimestamps(timestamp, delay));
    }

    @Override
    public RetriedKeyedStream<K, T> withTimestampMillis(LongMapper<? super T> timestamp, Duration delay) {
        return new PlannedRetries<>(stream.withTimestampMillis(timestamp, delay));
    }

    @Override
    public RetriedKeyedStream<K, T> withTimestamps(Mapper<? super T, Instant> timestamp, WatermarkPolicy policy) {
        return new PlannedRetries<>(stream.withTimestamps(timestamp, policy));
    }

    @Override
    public RetriedKeyedStream<K, T> withTimestampMillis(LongMapper<? super T> timestamp, WatermarkPolicy policy) {
        return new PlannedRetries<>(stream.withTimestampMillis(timestamp, policy));
    }
}
