package dev.weir.stream;

import dev.weir.function.Condition;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.Optional;

/** One live value, which may be absent. Its methods do what those of {@link KeyedState} do for each key. */
public interface LiveValue<T> {
    <R> LiveValue<R> map(Mapper<? super T, ? extends R> function);

    LiveValue<T> filter(Condition<? super T> condition);

    <R> LiveValue<R> filterMap(Mapper<? super T, Optional<R>> function);

    LiveValue<T> as(DataType<T> type);

    default LiveValue<T> as(Class<T> type) {
        return as(DataType.of(type));
    }

    OrderedStream<T> atEnd();

    OrderedStream<T> every(Duration period, String why);

    OrderedStream<Change<T>> changes(String why);
}
