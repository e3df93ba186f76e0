package dev.weir.core.build;

import dev.weir.connector.ExternalStore;
import dev.weir.core.infer.InferredType;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets a front end add steps of its own, with several inputs and outputs, between the streams of a pipeline. */
public final class Wiring {
    private final PlanDraft draft;
    private final int node;
    private final boolean timed;

    private Wiring(PlanDraft draft, int node, boolean timed) {
        this.draft = draft;
        this.node = node;
        this.timed = timed;
    }

    /** Adds a step without state. Its name serves only in messages. */
    public static Wiring stateless(
            String name, EventStream<?> input, StatelessStep step, List<Serializable> functions) {
        StatelessStream<?, ?> stream = (StatelessStream<?, ?>) input;
        int node = stream.draft.add(new Node.Stateless(name, stream.flow.forward(), step, functions));
        return new Wiring(stream.draft, node, stream.flow.timed());
    }

    /**
     * Names the map, keyBy or the like that has just made this stream, which else has a line of the front end's code.
     *
     * @param name begins with the step's kind, as in {@code keyBy (reducer)}, since a retry finds the step by that
     */
    public static <S extends EventStream<?>> S named(String name, S made) {
        StatelessStream<?, ?> stream = (StatelessStream<?, ?>) made;
        stream.draft.rename(stream.flow.ports().get(0).node(), name);
        return made;
    }

    /**
     * Adds a keyed step.
     *
     * @param inputs numbered as listed; there is at least one, and {@link #feedBack} adds more
     * @param peeked the earlier keyed steps whose tables it reads
     */
    public static Wiring keyed(
            String name,
            List<? extends KeyedStream<?, ?>> inputs,
            List<Wiring> peeked,
            KeyedStep step,
            List<Serializable> functions) {
        PlanDraft draft = ((StatelessStream<?, ?>) inputs.get(0)).draft;
        List<Flow> flows = inputs.stream().map(StatelessStream::flowOf).toList();
        List<Edge> peeks = peeked.stream()
                .<Edge>map(other -> new Edge.Peek(new Port(other.node, StepContext.MAIN), false))
                .toList();
        int node = draft.addKeyed(name, flows, peeks, step, functions);
        return new Wiring(draft, node, flows.stream().anyMatch(Flow::timed));
    }

    /** What the step sends to {@link StepContext#output} of this name, with no key and in no set order. */
    public <T> EventStream<T> output(String name, DataType<T> type) {
        return new PlannedStream<>(draft, flowOf(name, InferredType.of(type), null));
    }

    /** The same for elements that have no type, and so must not reach a keyed step or a sink. */
    public <T> EventStream<T> output(String name) {
        return new PlannedStream<>(draft, flowOf(name, InferredType.unknown(), null));
    }

    /** Like {@link #output}, for elements that the step sends with a key of this type. */
    public <K, T> KeyedStream<K, T> keyedOutput(String name, DataType<K> keyType, DataType<T> type) {
        return new PlannedStream<>(draft, flowOf(name, InferredType.of(type), keyType));
    }

    private Flow flowOf(String output, InferredType type, @Nullable DataType<?> keyType) {
        return new Flow(List.of(new Port(node, output)), type, keyType, timed, false, Flow.Sequence.NONE, false);
    }

    /**
     * Closes a loop: a stream that comes of this keyed step's results becomes its input of this number.
     *
     * @param timersWait see {@link Edge.Feedback}
     */
    public void feedBack(int input, KeyedStream<?, ?> stream, boolean timersWait) {
        Flow flow = StatelessStream.flowOf(stream);
        flow.ports()
                .forEach(port -> draft.addEdge(node, new Edge.Feedback(port, input, flow.elementType(), timersWait)));
    }

    /** Carries this keyed step's changes to the tables of its {@link dev.weir.core.external.Externals}. */
    public void writeTo(List<ExternalStore.Binding> states) {
        draft.externalWrites.add(node, states);
    }
}
