package dev.weir.flink.stage;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.flink.state.Shard;
import dev.weir.flink.state.Table;
import dev.weir.flink.wire.Batch;
import dev.weir.flink.wire.Format;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of a keyed step that other steps write: broadcast tables, and copies of those it peeks at. */
final class SideTables implements Batch.Changes {
    private final Shard shard;
    private final Map<Integer, Table> byRoute = new HashMap<>();

    SideTables(Plan plan, Node.Keyed node, Shard shard) {
        this.shard = shard;
        for (Edge edge : node.inputs().stream().distinct().toList()) {
            if (edge instanceof Edge.Broadcast broadcast) {
                byRoute.put(node.inputs().indexOf(edge), shard.table(broadcast.table()));
            } else if (edge instanceof Edge.Peek) {
                byRoute.put(node.inputs().indexOf(edge), shard.openCopy(Format.tableOf(plan, node, edge)));
            }
        }
    }

    @Override
    public void accept(int route, @Nullable Object key, @Nullable Object subKey, @Nullable Object value) {
        if (key != null) {
            shard.cursor().select(key);
        }
        requireNonNull(byRoute.get(route)).apply(subKey, value);
    }
}
