package dev.weir.flink.stage;

import dev.weir.core.plan.Edge;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.Topology;
import dev.weir.flink.state.Cursor;
import dev.weir.flink.state.Shard;
import dev.weir.flink.state.Table;
import dev.weir.flink.wire.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The steps that peek at a stage's table. Flink gives each operator state of its own, so each is sent a copy. */
final class Peekers {
    private Peekers() {}

    static List<Stage> of(Topology topology, Stage owner) {
        return topology.stages().stream()
                .filter(reader ->
                        reader.sides().stream().anyMatch(side -> side.peeks() && side.from() == owner.index()))
                .toList();
    }

    /** Sends them each change from now on, and first all rows to those whose name {@code isNew}. */
    static void feed(Topology topology, Stage owner, Shard shard, Post post, Predicate<String> isNew) {
        List<Table.Rows> feeds = new ArrayList<>();
        for (Stage reader : of(topology, owner)) {
            Table.Rows feed = feedOf(owner, reader, shard.cursor(), post);
            feeds.add(feed);
            if (isNew.test(reader.name())) {
                shard.cursor().forEachKey(List.of(owner.name()), () -> {
                    shard.table(owner.name()).forEachRow(feed);
                    post.sendIfFull();
                });
            }
        }
        if (!feeds.isEmpty()) {
            shard.table(owner.name()).follow((subKey, value) -> feeds.forEach(feed -> feed.accept(subKey, value)));
        }
    }

    private static Table.Rows feedOf(Stage owner, Stage reader, Cursor cursor, Post post) {
        List<Edge> edges = reader.head().inputs();
        int route = IntStream.range(0, edges.size())
                .filter(index -> edges.get(index) instanceof Edge.Peek peek
                        && peek.from().node() == owner.node())
                .findFirst()
                .orElseThrow();
        Outbox outbox = post.outboxTo(reader.node());
        return (subKey, value) -> outbox.copy(route, cursor.key(), subKey, value);
    }
}
