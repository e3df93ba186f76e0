package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.join.SortStep;
import dev.weir.core.keyed.ClaimedStep;
import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.FoldStep;
import dev.weir.core.keyed.FunctionStep;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.state.StoredAccumulator;
import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import dev.weir.function.Folder;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Joiner;
import dev.weir.function.Mapper;
import dev.weir.function.SideInput;
import dev.weir.function.StatefulFunction;
import dev.weir.function.TwoInputFunction;
import dev.weir.split.SplittableFunction;
import dev.weir.state.Expiry;
import dev.weir.stream.Aggregate;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.EventStream;
import dev.weir.stream.Join;
import dev.weir.stream.KeyedCollection;
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Numbered;
import dev.weir.stream.Slice;
import dev.weir.stream.SnapshotStream;
import dev.weir.stream.WindowedStream;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A stream while its pipeline is being defined. This half adds the steps that have state. */
final class PlannedStream<K, T> extends StatelessStream<K, T> implements SnapshotStream<K, T> {
    PlannedStream(PlanDraft draft, Flow flow) {
        super(draft, flow);
    }

    @Override
    public <R> PlannedStream<K, R> process(
            String name, FunctionFactory<? extends StatefulFunction<K, ? super T, R>> function) {
        FunctionStep step = new FunctionStep(name, function);
        Class<?> functionClass = PlanDraft.within(name, step::functionClass);
        Flow input = flow.typed(flow.type().or(Signatures.typeArgument(functionClass, StatefulFunction.class, 1)));
        int node = addKeyed(name, input, step, List.of());
        return streamOf(flow.throughKeyed(node, Signatures.typeArgument(functionClass, StatefulFunction.class, 2))
                .withSides());
    }

    @Override
    public <B, R> KeyedStream<K, R> process(
            String name,
            KeyedStream<K, B> right,
            FunctionFactory<? extends TwoInputFunction<K, ? super T, ? super B, R>> function) {
        FunctionStep step = new FunctionStep(name, function);
        Class<?> functionClass = PlanDraft.within(name, step::functionClass);
        Flow other = PlanDraft.within(name, () -> flowOf(right));
        List<Flow> inputs = List.of(
                flow.typed(flow.type().or(Signatures.typeArgument(functionClass, TwoInputFunction.class, 1))),
                other.typed(other.type().or(Signatures.typeArgument(functionClass, TwoInputFunction.class, 2))));
        int node = draft.addKeyed(name, inputs, step, List.of());
        return streamOf(flow.throughKeyed(node, Signatures.typeArgument(functionClass, TwoInputFunction.class, 3))
                .timed(flow.timed() || other.timed())
                .withSides());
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

    @Override
    public WindowedStream<K, T> window(Windows windows) {
        return new PlannedWindows<>(draft, flow, windows);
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
        return aggregate(name, aggregate, null);
    }

    @Override
    public <A> KeyedState<K, A> aggregate(String name, Aggregate<? super T, A> aggregate, @Nullable Expiry expiry) {
        DataType<A> type = PlanDraft.within(name, () -> StoredAccumulator.typeOf(aggregate, flow::elementType));
        Function<LiveTable, KeyedStep> folding = folding(type, aggregate.zero(), aggregate.step(), expiry);
        StoredTable table = StoredTable.add(
                draft,
                new LiveTable(name, type),
                flow,
                folding.andThen(step -> ClaimedStep.of(step, aggregate, type)),
                aggregate.functions());
        return new PlannedState<>(aggregate.column().map(table::withValueColumn).orElse(table));
    }

    @Override
    public <A> KeyedState<K, A> fold(String name, A zero, Folder<A, ? super T> step) {
        return fold(name, accumulatorOf("fold", name, step), zero, step);
    }

    @Override
    public <A> KeyedState<K, A> fold(String name, DataType<A> type, A zero, Folder<A, ? super T> step) {
        return new PlannedState<>(StoredTable.add(
                draft, new LiveTable(name, type), flow, folding(type, zero, step, null), List.of(step)));
    }

    private static <A> Function<LiveTable, KeyedStep> folding(
            DataType<A> type, A zero, Folder<A, ?> step, @Nullable Expiry expiry) {
        return table -> new FoldStep(table, new Constant<>(type, zero), step, expiry);
    }

    @Override
    public <A> PlannedStream<K, A> scan(String name, A zero, Folder<A, ? super T> step) {
        return scan(name, accumulatorOf("scan", name, step), zero, step);
    }

    @Override
    public <A> PlannedStream<K, A> scan(String name, DataType<A> type, A zero, Folder<A, ? super T> step) {
        return SequenceSteps.scan(this, name, type, zero, step);
    }

    @Override
    public <A> PlannedStream<K, A> foldUntil(
            String name, A zero, Folder<A, ? super T> step, Condition<? super A> done) {
        return foldUntil(name, accumulatorOf("foldUntil", name, step), zero, step, done);
    }

    @Override
    public <A> PlannedStream<K, A> foldUntil(
            String name, DataType<A> type, A zero, Folder<A, ? super T> step, Condition<? super A> done) {
        return SequenceSteps.foldUntil(this, name, type, zero, step, done);
    }

    @Override
    public PlannedStream<K, T> first(String name) {
        return SequenceSteps.first(this, name);
    }

    @Override
    public PlannedStream<K, T> limit(String name, long limit) {
        return SequenceSteps.limit(this, name, limit);
    }

    @Override
    public PlannedStream<K, Numbered<T>> enumerate(String name) {
        return SequenceSteps.enumerate(this, name);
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
    public EventStream<K> keys() {
        Flow keys = flowOf(mapWithKey((key, value) -> key));
        return streamOf(keys.typed(InferredType.of(flow.requireKeyType())).keyed(null));
    }

    @Override
    public EventStream<K> keys(String name) {
        return SequenceSteps.keys(this, name);
    }

    @Override
    public PlannedStream<K, T> sortByTime(String name) {
        SortStep step = PlanDraft.within(name, () -> new SortStep(name, flow.elementType()));
        return streamOf(flow.throughKeyed(addKeyed(name, flow, step, List.of()), flow.type()));
    }

    @Override
    public PlannedStream<K, T> assumeOrdered(String why) {
        requireReason("assumeOrdered", why, "each key's values arrive in order");
        return streamOf(flow.assumedInOrder());
    }

    @Override
    public <R> Join<K, T, R> join(String name, KeyedStream<K, R> right) {
        return new PlannedJoin<>(draft, name, flow, PlanDraft.within(name, () -> flowOf(right)));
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
    public KeyedCollection<K, List<T>> collect(String name) {
        return PlannedCollection.collect(draft, name, flow);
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

    static void requireReason(String kind, String why, String claim) {
        if (why.isBlank()) {
            throw new PipelineException(
                    "Step '" + PlanDraft.nameByCaller(kind) + "' needs a reason why " + claim + ".");
        }
    }

    @SuppressWarnings("unchecked")
    private static <A> DataType<A> accumulatorOf(String kind, String name, Folder<A, ?> step) {
        return (DataType<A>) PlanDraft.within(
                name,
                () -> Signatures.result(step)
                        .require("The type of its accumulator", "Give " + kind + " a DataType after the name."));
    }

    private int addKeyed(String name, Flow input, KeyedStep step, List<Serializable> functions) {
        return draft.addKeyed(name, List.of(input), step, functions);
    }
}
