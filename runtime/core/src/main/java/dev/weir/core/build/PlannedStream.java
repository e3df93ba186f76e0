package dev.weir.core.build;

import dev.weir.core.join.SortStep;
import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import dev.weir.function.Folder;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Joiner;
import dev.weir.function.Mapper;
import dev.weir.function.Merger;
import dev.weir.function.SideInput;
import dev.weir.function.StatefulFunction;
import dev.weir.function.TwoInputFunction;
import dev.weir.split.SplittableFunction;
import dev.weir.state.Expiry;
import dev.weir.stream.Aggregate;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.EventStream;
import dev.weir.stream.FinalState;
import dev.weir.stream.Join;
import dev.weir.stream.KeyedCollection;
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Numbered;
import dev.weir.stream.Slice;
import dev.weir.stream.WindowedStream;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** A stream while its pipeline is being defined. This half hands each step that has state to its planner. */
sealed class PlannedStream<K, T> extends StatelessStream<K, T> permits PlannedResults, PlannedSnapshots {
    PlannedStream(PlanDraft draft, Flow flow) {
        super(draft, flow);
    }

    @Override
    public KeyedState<K, Long> count(String name) {
        return aggregate(name, Aggregate.count());
    }

    @Override
    public KeyedState<K, Long> count(String name, Expiry expiry) {
        return aggregate(name, Aggregate.count(), expiry);
    }

    @Override
    public <A> KeyedState<K, A> aggregate(String name, Aggregate<? super T, A> aggregate) {
        return StateSteps.aggregate(this, name, aggregate, null);
    }

    @Override
    public <A> KeyedState<K, A> aggregate(String name, Aggregate<? super T, A> aggregate, Expiry expiry) {
        return StateSteps.aggregate(this, name, aggregate, expiry);
    }

    @Override
    public <A> KeyedState<K, A> fold(String name, A zero, Folder<A, ? super T> step) {
        return fold(name, StateSteps.accumulatorType("fold", name, step), zero, step);
    }

    @Override
    public <A> KeyedState<K, A> fold(String name, DataType<A> type, A zero, Folder<A, ? super T> step) {
        return StateSteps.fold(this, name, type, zero, step);
    }

    @Override
    public KeyedState<K, T> reduce(String name, Merger<T> merger) {
        return StateSteps.reduce(this, name, merger, null);
    }

    @Override
    public KeyedState<K, T> reduce(String name, Merger<T> merger, String why) {
        requireReason("reduce", why, "the order of values cannot matter");
        return StateSteps.reduce(this, name, merger, why);
    }

    @Override
    public FinalState<K, T> first(String name) {
        return StateSteps.first(this, name);
    }

    @Override
    public <A> FinalState<K, A> foldUntil(String name, A zero, Folder<A, ? super T> step, Condition<? super A> done) {
        return foldUntil(name, StateSteps.accumulatorType("foldUntil", name, step), zero, step, done);
    }

    @Override
    public <A> FinalState<K, A> foldUntil(
            String name, DataType<A> type, A zero, Folder<A, ? super T> step, Condition<? super A> done) {
        return StateSteps.foldUntil(this, name, type, zero, step, done);
    }

    @Override
    public KeyedCollection<K, List<T>> collect(String name) {
        return PlannedCollection.collect(draft, name, flow);
    }

    @Override
    public <A> PlannedStream<K, A> scan(String name, A zero, Folder<A, ? super T> step) {
        return scan(name, StateSteps.accumulatorType("scan", name, step), zero, step);
    }

    @Override
    public <A> PlannedStream<K, A> scan(String name, DataType<A> type, A zero, Folder<A, ? super T> step) {
        return SequenceSteps.scan(this, name, type, zero, step);
    }

    @Override
    public PlannedStream<K, Numbered<T>> enumerate(String name) {
        return SequenceSteps.enumerate(this, name);
    }

    @Override
    public PlannedStream<K, T> limit(String name, long limit) {
        return SequenceSteps.limit(this, name, limit);
    }

    @Override
    public PlannedStream<K, T> distinct(String name) {
        return SequenceSteps.distinct(this, name, null);
    }

    @Override
    public PlannedStream<K, T> distinct(String name, Expiry expiry) {
        return SequenceSteps.distinct(this, name, expiry);
    }

    @Override
    public <R> PlannedStream<K, R> process(
            String name, FunctionFactory<? extends StatefulFunction<K, ? super T, R>> function) {
        return streamOf(FunctionSteps.process(draft, name, flow, function));
    }

    @Override
    public <B, R> KeyedStream<K, R> process(
            String name,
            KeyedStream<K, B> right,
            FunctionFactory<? extends TwoInputFunction<K, ? super T, ? super B, R>> function) {
        return streamOf(
                FunctionSteps.process(draft, name, flow, PlanDraft.within(name, () -> flowOf(right)), function));
    }

    @Override
    public WindowedStream<K, T> window(Windows windows) {
        return new PlannedWindows<>(draft, flow, windows);
    }

    @Override
    public <R> Join<K, T, R> join(String name, KeyedStream<K, R> right) {
        return new PlannedJoin<>(draft, name, flow, PlanDraft.within(name, () -> flowOf(right)));
    }

    @Override
    public <S, R> PlannedStream<K, R> join(
            String name, Slice<K, S> slice, Joiner<? super T, ? super S, ? extends R> joiner) {
        return streamOf(((PlannedSlice<K, S>) slice).answer(this, name, true, joiner));
    }

    @Override
    public <G, S, R> KeyedStream<K, R> join(
            String name,
            Mapper<? super T, ? extends G> field,
            Slice<G, S> slice,
            Joiner<? super T, ? super S, ? extends R> joiner) {
        return streamOf(((PlannedSlice<G, S>) slice).answerBy(this, name, field, true, joiner));
    }

    @Override
    public <S, R> PlannedStream<K, R> lookUp(
            String name, Slice<K, S> slice, Joiner<? super T, ? super Optional<S>, ? extends R> joiner) {
        return streamOf(((PlannedSlice<K, S>) slice).answer(this, name, false, joiner));
    }

    @Override
    public <G, S, R> KeyedStream<K, R> lookUp(
            String name,
            Mapper<? super T, ? extends G> field,
            Slice<G, S> slice,
            Joiner<? super T, ? super Optional<S>, ? extends R> joiner) {
        return streamOf(((PlannedSlice<G, S>) slice).answerBy(this, name, field, false, joiner));
    }

    @Override
    public <S, W> PlannedStream<K, T> withSideInput(SideInput<S, W> input, KeyedStream<S, W> side) {
        return streamOf(draft.sideInputs.feed(flow, input, flowOf(side), true));
    }

    @Override
    public <S, W> PlannedStream<K, T> withLiveSideInput(SideInput<S, W> input, KeyedStream<S, W> side, String why) {
        requireReason("withLiveSideInput", why, "it does not matter which events see a change");
        return streamOf(draft.sideInputs.feed(flow, input, flowOf(side), false));
    }

    @Override
    public <S, W> PlannedStream<K, T> withLiveSideInput(SideInput<S, W> input, KeyedState<S, W> side, String why) {
        requireReason("withLiveSideInput", why, "it does not matter which events see a change");
        return streamOf(draft.sideInputs.follow(flow, input, ((PlannedState<S, W>) side).mirrored()));
    }

    @Override
    public PlannedStream<K, T> sortByTime(String name) {
        SortStep step = PlanDraft.within(name, () -> new SortStep(name, flow.elementType()));
        return streamOf(flow.throughKeyed(draft.addKeyed(name, List.of(flow), step, List.of()), flow.type()));
    }

    @Override
    public PlannedStream<K, T> assumeOrdered(String why) {
        requireReason("assumeOrdered", why, "each key's values arrive in order");
        return streamOf(flow.assumedInOrder());
    }

    @Override
    public EventStream<K> keys(String name) {
        return SequenceSteps.keys(this, name);
    }

    @Override
    public <R> PlannedStream<K, R> mapAsync(
            String name, Mapper<? super T, ? extends CompletionStage<? extends R>> function, AsyncOptions options) {
        return streamOf(BackgroundSteps.mapAsync(this, name, function, options));
    }

    @Override
    public <R> EventStream<R> processSplittable(String name, SplittableFunction<? super T, ?, R> function) {
        return streamOf(BackgroundSteps.processSplittable(this, name, function));
    }

    static void requireReason(String kind, String why, String claim) {
        if (why.isBlank()) {
            throw new PipelineException(
                    "Step '" + PlanDraft.nameByCaller(kind) + "' needs a reason why " + claim + ".");
        }
    }
}
