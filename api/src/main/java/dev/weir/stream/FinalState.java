package dev.weir.stream;

import dev.weir.function.Condition;
import dev.weir.function.KeyedMapper;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.util.Optional;

/** A state whose values never change once they are there, and which therefore needs no snapshot to become a stream. */
public interface FinalState<K, V> extends KeyedState<K, V> {
    /** Each key's one value, as it appears, with the time of the event that brought it. */
    OrderedKeyedStream<K, V> stream();

    @Override
    <R> FinalState<K, R> map(Mapper<? super V, ? extends R> function);

    @Override
    <R> FinalState<K, R> mapWithKey(KeyedMapper<? super K, ? super V, ? extends R> function);

    @Override
    FinalState<K, V> filter(Condition<? super V> condition);

    @Override
    <R> FinalState<K, R> filterMap(Mapper<? super V, Optional<R>> function);

    @Override
    FinalState<K, V> as(DataType<V> type);

    @Override
    default FinalState<K, V> as(Class<V> type) {
        return as(DataType.of(type));
    }
}
