package dev.weir.flink.wire;

import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Combiner;
import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.flink.state.Keys;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How rows for one keyed node are written. Each comes by a <em>route</em>: the index of its edge among the node's inputs,
 * or one more than the last for partial results of a combiner.
 */
@SuppressWarnings("unchecked")
public final class Format {
    /**
     * @param subKeys of a change to a broadcast table or to a copy; null if it has none
     * @param mayBeKey whether a flag says that the value equals the key, and so is left out
     */
    record Route(
            int input,
            DataType<Object> type,
            Codec<Object> values,
            @Nullable Codec<Object> subKeys,
            boolean mayBeKey) {}

    final Keys keys;
    final Codec<Object> keyCodec;
    final boolean timed;
    final Route[] routes;

    /** The route of all events, or -1 if rows must say. */
    final int soleRoute;

    public Format(Plan plan, int node) {
        Node.Keyed keyed = (Node.Keyed) plan.node(node);
        List<Edge> edges = keyed.inputs();
        List<Route> all = new ArrayList<>();
        edges.forEach(edge -> all.add(routeOf(plan, keyed, edge)));
        Combiners.orByPane(plan, node)
                .ifPresent(combiner -> all.add(route(Combiner.INPUT, combiner.partialType(), null)));
        int[] events = IntStream.range(0, all.size())
                .filter(route -> all.get(route).input() >= 0)
                .toArray();
        this.keys = new Keys(keyed.keyType());
        this.keyCodec = (Codec<Object>) Codec.of(keyed.keyType());
        this.timed = edges.stream().anyMatch(edge -> edge instanceof Edge.ByKey byKey && byKey.timed());
        this.routes = all.toArray(Route[]::new);
        this.soleRoute = events.length == 1 ? events[0] : -1;
    }

    /** The table that a broadcast edge fills, or that a peek edge reads: the one named after its step. */
    public static StateSpec tableOf(Plan plan, Node.Keyed reader, Edge edge) {
        Node.Keyed owner =
                edge instanceof Edge.Peek ? (Node.Keyed) plan.node(edge.from().node()) : reader;
        String name = edge instanceof Edge.Broadcast broadcast ? broadcast.table() : owner.name();
        return owner.states().stream()
                .filter(state -> state.table().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Route routeOf(Plan plan, Node.Keyed keyed, Edge edge) {
        if (edge instanceof Edge.ByKey byKey) {
            DataType<Object> type = (DataType<Object>) byKey.valueType();
            return new Route(
                    byKey.input(), type, Codec.of(type), null, type.equals(keyed.keyType()) && Keys.arePlain(type));
        } else if (edge instanceof Edge.Feedback feedback) {
            return route(-1, feedback.valueType(), null);
        }
        StateSpec table = tableOf(plan, keyed, edge);
        return route(-1, table.valueType(), table.subKeyType());
    }

    private static Route route(int input, DataType<?> type, @Nullable DataType<?> subKeyType) {
        return new Route(
                input,
                (DataType<Object>) type,
                (Codec<Object>) Codec.of(type),
                subKeyType == null ? null : (Codec<Object>) Codec.of(subKeyType),
                false);
    }
}
