package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Port;
import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a stream while the plan is built.
 *
 * @param ports where its elements come from: several after a merge
 * @param keyType null unless it is grouped
 * @param hasSides whether the step that made it can have side outputs
 * @param sequence how the elements leave the last keyed step
 * @param inSourceOrder whether the elements, or each key's if it is grouped, are still in an ordered source's order
 */
record Flow(
        List<Port> ports,
        InferredType type,
        @Nullable DataType<?> keyType,
        boolean timed,
        boolean hasSides,
        Sequence sequence,
        boolean inSourceOrder) {

    enum Sequence {
        /** Nothing is known. */
        NONE,

        /** Each key's elements come from that same key there. */
        PER_KEY,

        /** All come from one key there, so they stay in order however they are regrouped. */
        WHOLE
    }

    static Flow from(int source, InferredType type, boolean ordered) {
        return new Flow(List.of(new Port(source, StepContext.MAIN)), type, null, false, false, Sequence.NONE, ordered);
    }

    /** The main output of a node that reads this stream. */
    Flow through(int node, InferredType resultType) {
        return new Flow(
                List.of(new Port(node, StepContext.MAIN)), resultType, keyType, timed, false, sequence, inSourceOrder);
    }

    /** The main output of a keyed node that reads this stream and keeps its key. */
    Flow throughKeyed(int node, InferredType resultType) {
        return through(node, resultType).sequenced(Sequence.PER_KEY);
    }

    /** Another output of the node that made this stream. */
    Flow output(String name, DataType<?> outputType) {
        return new Flow(
                List.of(new Port(ports.get(0).node(), name)),
                InferredType.of(outputType),
                keyType,
                timed,
                false,
                sequence,
                inSourceOrder);
    }

    Flow typed(InferredType newType) {
        return new Flow(ports, newType, keyType, timed, hasSides, sequence, inSourceOrder);
    }

    Flow keyed(@Nullable DataType<?> newKeyType) {
        return new Flow(
                ports,
                type,
                newKeyType,
                timed,
                hasSides,
                sequence == Sequence.WHOLE ? sequence : Sequence.NONE,
                inSourceOrder && keyType == null);
    }

    Flow timed(boolean newTimed) {
        return new Flow(ports, type, keyType, newTimed, hasSides, sequence, inSourceOrder);
    }

    Flow withSides() {
        return new Flow(ports, type, keyType, timed, true, sequence, inSourceOrder);
    }

    Flow sequenced(Sequence newSequence) {
        return new Flow(ports, type, keyType, timed, hasSides, newSequence, false);
    }

    Flow assumedInOrder() {
        return new Flow(ports, type, keyType, timed, hasSides, sequence, true);
    }

    Flow mergedWith(Flow other) {
        if (timed != other.timed) {
            throw new PipelineException("Only one of the streams has timestamps. Call withTimestamps on both.");
        }
        List<Port> both = new ArrayList<>(ports);
        both.addAll(other.ports);

        return new Flow(
                List.copyOf(both),
                type.mergedWith(other.type),
                keyType,
                timed,
                false,
                sequence == other.sequence ? sequence : Sequence.NONE,
                false);
    }

    /** The order that a step must keep, for the stream to be as good after it as before. */
    Sequence orderToKeep() {
        if (!inSourceOrder && sequence == Sequence.NONE) {
            return Sequence.NONE;
        }
        return keyType == null ? Sequence.WHOLE : Sequence.PER_KEY;
    }

    DataType<?> elementType() {
        return type.require("The type of its elements");
    }

    DataType<?> requireKeyType() {
        if (keyType == null) {
            throw new PipelineException("It needs a keyed stream. Call keyBy first.");
        }
        return keyType;
    }

    void requireSameKey(Flow other) {
        if (!requireKeyType().equals(other.requireKeyType())) {
            throw new PipelineException("The streams' keys differ: " + keyType + " and " + other.keyType + ".");
        }
    }

    List<Edge> forward() {
        DataType<?> valueType = type.isResolved() ? elementType() : null;
        return ports.stream()
                .<Edge>map(port -> new Edge.Forward(port, keyType, valueType, timed))
                .toList();
    }

    List<Edge> byKey(int input) {
        DataType<?> valueType = elementType();
        return ports.stream()
                .<Edge>map(port -> new Edge.ByKey(port, input, valueType, timed, sequence != Sequence.NONE))
                .toList();
    }
}
