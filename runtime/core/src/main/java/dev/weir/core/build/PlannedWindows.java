package dev.weir.core.build;

import dev.weir.core.flush.Occasion;
import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.keyed.ClaimedStep;
import dev.weir.core.keyed.FunctionStep;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.state.StoredAccumulator;
import dev.weir.core.window.WindowAggregate;
import dev.weir.core.window.WindowFunctionStep;
import dev.weir.core.window.WindowStep;
import dev.weir.error.PipelineException;
import dev.weir.function.FunctionFactory;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Gathered;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.WindowResults;
import dev.weir.stream.WindowedStream;
import dev.weir.type.DataType;
import dev.weir.window.WindowFunction;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.util.List;

/** A windowed stream while its pipeline is being defined. */
final class PlannedWindows<K, T> implements WindowedStream<K, T> {
    private final PlanDraft draft;
    private final Flow flow;
    private final Windows windows;

    PlannedWindows(PlanDraft draft, Flow flow, Windows windows) {
        this.draft = draft;
        this.flow = flow;
        this.windows = windows;
    }

    @Override
    public WindowResults<K, Long> count(String name) {
        return aggregate(name, Aggregate.count());
    }

    @Override
    public <A> WindowResults<K, A> aggregate(String name, Aggregate<? super T, A> aggregate) {
        DataType<A> type = PlanDraft.within(name, () -> StoredAccumulator.typeOf(aggregate, flow::elementType));
        KeyedStep step = PlanDraft.within(name, () -> {
            KeyedStep plain = new WindowStep(
                    name,
                    windows,
                    WindowAggregate.of(aggregate, type),
                    flow.elementType(),
                    draft.lineage().followsKeyedStep(flow.ports()));
            return ClaimedStep.of(plain, aggregate, type);
        });
        int node = draft.addAggregate(name, flow, step, aggregate);
        InferredType results = InferredType.of(DataType.generic(WindowResult.class, type));
        return new PlannedResults<>(new FlushSource<>(
                draft,
                flow.throughKeyed(node, results),
                new Occasion.WindowCloses(),
                () -> flushed(name, type, aggregate)));
    }

    @SuppressWarnings("unchecked")
    private <A> Gathered.Table<K, A> flushed(String name, DataType<A> type, Aggregate<?, A> aggregate) {
        if (windows.shape() instanceof Windows.Sessions) {
            throw new PipelineException(
                    "Each session of '" + name + "' belongs to one key, so there is no window of all"
                            + " keys to flush. Put the sessions' results in tumbling windows, and flush those.");
        }
        String column = aggregate.column().orElse(StateSpec.DEFAULT_COLUMN);
        return new Gathered.Table<>(name, (DataType<K>) flow.requireKeyType(), type, column, true);
    }

    @Override
    public <R> KeyedStream<K, R> process(
            String name, FunctionFactory<? extends WindowFunction<K, ? super T, R>> function) {
        WindowFunctionStep step = PlanDraft.within(name, () -> new WindowFunctionStep(name, windows, function));
        Class<?> functionClass = PlanDraft.within(name, new FunctionStep(name, function)::functionClass);
        DataType<?> keyType = flow.requireKeyType();
        int assignment =
                draft.add(new Node.Stateless("window (" + name + ")", flow.forward(), step.keyByWindow(), List.of()));
        Flow input = flow.through(
                        assignment, flow.type().or(Signatures.typeArgument(functionClass, WindowFunction.class, 1)))
                .keyed(WindowFunctionStep.keyType(keyType))
                .sequenced(flow.sequence());
        int node = draft.addKeyed(name, List.of(input), step, List.of());
        InferredType results = Signatures.typeArgument(functionClass, WindowFunction.class, 2);
        return new PlannedStream<>(
                draft, input.throughKeyed(node, results).keyed(keyType).withSides());
    }
}
