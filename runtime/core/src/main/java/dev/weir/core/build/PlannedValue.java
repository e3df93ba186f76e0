package dev.weir.core.build;

import dev.weir.function.Condition;
import dev.weir.function.Mapper;
import dev.weir.stream.Change;
import dev.weir.stream.LiveValue;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.Optional;

/** A live value while its pipeline is being defined: a state that shows at most one key. */
record PlannedValue<T>(PlannedState<?, T> state) implements LiveValue<T> {
    @Override
    public <R> LiveValue<R> map(Mapper<? super T, ? extends R> function) {
        return new PlannedValue<>(state.<R>map(function));
    }

    @Override
    public LiveValue<T> filter(Condition<? super T> condition) {
        return new PlannedValue<>(state.filter(condition));
    }

    @Override
    public <R> LiveValue<R> filterMap(Mapper<? super T, Optional<R>> function) {
        return new PlannedValue<>(state.filterMap(function));
    }

    @Override
    public LiveValue<T> as(DataType<T> type) {
        return new PlannedValue<>(state.as(type));
    }

    @Override
    public OrderedStream<T> atEnd() {
        return withoutKey(state.atEnd());
    }

    @Override
    public OrderedStream<T> every(Duration period, String why) {
        return withoutKey(state.every(period, why));
    }

    @Override
    public OrderedStream<Change<T>> changes(String why) {
        return withoutKey(state.changes(why));
    }

    private static <E> OrderedStream<E> withoutKey(PlannedStream<?, E> stream) {
        return stream.streamOf(stream.flow.sequenced(Flow.Sequence.WHOLE).keyed(null));
    }
}
