package dev.weir.core.build;

import dev.weir.core.live.CollectStep;
import dev.weir.core.live.Probe;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Port;
import dev.weir.stream.KeyedCollection;
import dev.weir.stream.Slice;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;

/**
 * A table that requests can read, while its pipeline is being defined.
 *
 * @param owner the step that keeps it
 */
record PlannedCollection<K, V>(Port owner, DataType<?> keyType, Probe probe, List<Serializable> functions)
        implements KeyedCollection<K, V> {

    @SuppressWarnings("unchecked")
    static <K, V> KeyedCollection<K, List<V>> collect(PlanDraft draft, String name, Flow values) {
        DataType<Object> type = (DataType<Object>) PlanDraft.within(name, values::elementType);
        int node = draft.addKeyed(name, List.of(values), new CollectStep(name, type), List.of());
        DataType<Object> keyType = (DataType<Object>) values.requireKeyType();
        return new PlannedCollection<>(
                new Port(node, StepContext.MAIN), keyType, Probe.ofLists(name, keyType, type), List.of());
    }

    @Override
    public Slice<K, V> live(String why) {
        PlannedStream.requireReason("live", why, "it does not matter which writes a request sees");
        return slice(false);
    }

    @Override
    public Slice<K, V> complete() {
        return slice(true);
    }

    PlannedSlice<K, V> slice(boolean complete) {
        return new PlannedSlice<>(List.of(new Edge.Peek(owner, complete)), keyType, probe, functions);
    }
}
