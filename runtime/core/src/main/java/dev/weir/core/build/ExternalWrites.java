package dev.weir.core.build;

import dev.weir.connector.ExternalStore;
import dev.weir.core.external.Externals;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers a pipeline's external states by database, so that each database gets one transaction per commit. */
final class ExternalWrites {
    private record Written(ExternalStore.Binding state, Edge changes) {}

    private final Map<ExternalStore, List<Written>> byStore = new LinkedHashMap<>();

    void add(int node, List<ExternalStore.Binding> states) {
        for (int index = 0; index < states.size(); index++) {
            ExternalStore.Binding state = states.get(index);
            byStore.computeIfAbsent(state.table().store(), store -> new ArrayList<>())
                    .add(new Written(state, new Edge.Forward(new Port(node, Externals.outputOf(index)))));
        }
    }

    /** A sink for each database. They come last in the plan, so that no other sink is behind the positions they keep. */
    List<Node> sinks() {
        List<Node> sinks = new ArrayList<>();
        byStore.forEach((store, written) -> sinks.add(new Node.Write(
                Node.Write.EXTERNAL_STATE + (sinks.isEmpty() ? "" : "_" + (sinks.size() + 1)),
                written.stream().map(Written::changes).toList(),
                store.sink(written.stream().map(Written::state).toList()),
                DataType.BYTES)));
        return sinks;
    }
}
