package dev.weir.core.build;

import dev.weir.core.async.AsyncStep;
import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.keyed.Declarations;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.core.split.Splitting;
import dev.weir.core.state.Deferred;
import dev.weir.core.steps.Steps;
import dev.weir.function.Mapper;
import dev.weir.split.SplittableFunction;
import dev.weir.stream.AsyncOptions;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;

/** Plans the steps that work between events: {@code mapAsync} and splittable functions. */
final class BackgroundSteps {
    private BackgroundSteps() {}

    @SuppressWarnings("unchecked")
    static Flow mapAsync(
            PlannedStream<?, ?> stream,
            String name,
            Mapper<?, ? extends CompletionStage<?>> function,
            AsyncOptions options) {
        Flow flow = stream.flow.typed(stream.flow.type().or(Signatures.parameter(function, 0)));
        Flow elements = flow.keyType() == null
                ? flow
                : StatelessStream.flowOf(stream.streamOf(flow).entries());
        DataType<?> elementType = PlanDraft.within(name, elements::elementType);
        Flow.Sequence order = flow.orderToKeep();
        AsyncStep step = new AsyncStep(
                name,
                (Mapper<Object, ? extends CompletionStage<?>>) function,
                options,
                elementType,
                flow.keyType(),
                order != Flow.Sequence.NONE);
        // Gathering would drop the promises of a key's sender. They only pass through here, so they still hold.
        Flow gathered = rekey(stream.draft, name, elements, Steps.keyBy(element -> 0, DataType.INT), elements.type())
                .sequenced(order);
        int node = add(
                stream.draft,
                name,
                gathered.byKey(0),
                step,
                List.of(function, options.retries().condition()));
        return flow.through(node, Signatures.resultElement(function)).sequenced(order);
    }

    static Flow processSplittable(PlannedStream<?, ?> stream, String name, SplittableFunction<?, ?, ?> function) {
        PlanDraft draft = stream.draft;
        Flow flow = stream.flow.typed(stream.flow.type().or(typeArgument(function, 0)));
        Splitting<?, ?, ?> steps = PlanDraft.within(
                name,
                () -> Splitting.of(
                        name,
                        function,
                        flow.elementType(),
                        typeArgument(function, 1)
                                .require("The type of its restriction", "Name it in the function's extends clause.")));
        Flow pieces = rekey(draft, name, flow, steps.dealing(), InferredType.of(steps.pieceType()), function)
                .sequenced(Flow.Sequence.NONE);
        List<Edge> inputs = new ArrayList<>(pieces.byKey(0));
        Port itself = new Port(draft.nextIndex(), "to peers");
        inputs.add(new Edge.Feedback(itself, Splitting.FROM_PEER, Deferred.typeOf(steps.pieceType())));
        int node = add(draft, name, inputs, steps.working(), List.of(function));
        return pieces.through(node, typeArgument(function, 2)).keyed(null).withSides();
    }

    private static InferredType typeArgument(SplittableFunction<?, ?, ?> function, int index) {
        return Signatures.typeArgument(function.getClass(), SplittableFunction.class, index);
    }

    /** Adds a step that gives elements int keys. It goes by the name of the step that it serves. */
    private static Flow rekey(
            PlanDraft draft,
            String name,
            Flow input,
            StatelessStep step,
            InferredType type,
            Serializable... functions) {
        int node = draft.add(new Node.Stateless(name, input.forward(), step, List.of(functions)));
        return input.through(node, type).keyed(DataType.INT);
    }

    private static int add(
            PlanDraft draft, String name, List<Edge> inputs, KeyedStep step, List<Serializable> functions) {
        return draft.addNamed(PlanDraft.within(
                name,
                () -> new Node.Keyed(name, List.copyOf(inputs), DataType.INT, Declarations.of(step), step, functions)));
    }
}
