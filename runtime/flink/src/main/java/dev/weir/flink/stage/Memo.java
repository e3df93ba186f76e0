package dev.weir.flink.stage;

import dev.weir.core.operator.Time;
import dev.weir.core.plan.Mirror;
import dev.weir.core.plan.Plan;
import dev.weir.core.stage.Channel;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.StageTime;
import dev.weir.core.stage.Topology;
import dev.weir.error.WeirException;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Renames;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a subtask of a keyed step keeps beside its tables. Flink does not restore watermarks, nor know what Weir's upgrade
 * rules need to.
 *
 * @param visitedGroups the key groups whose keys have had their calls at the end, as {@link BitSet#toByteArray} has them
 * @param tables those that it kept
 * @param senders the stages that it took events from
 * @param followers the tables that are derived from the one of its own name, and the steps that keep a copy of that
 */
@SuppressWarnings("ArrayRecordComponent") // a carrier that is never compared
public record Memo(
        long watermark,
        long greatestTimestamp,
        byte[] visitedGroups,
        List<String> tables,
        List<String> senders,
        List<String> followers) {
    /** The name of the Flink state that holds one for each subtask. */
    public static final String STATE = "weir_memo";

    /** What all subtasks of the last run noted, as one. */
    public static Optional<Memo> merge(List<Memo> memos) {
        BitSet visited = new BitSet();
        memos.forEach(memo -> visited.or(BitSet.valueOf(memo.visitedGroups)));
        return memos.stream()
                .max(Comparator.comparingLong(Memo::watermark))
                .map(memo -> new Memo(
                        memo.watermark,
                        memo.greatestTimestamp,
                        visited.toByteArray(),
                        memo.tables,
                        memo.senders,
                        memo.followers));
    }

    /** The memo of a step that has yet to run. */
    static Memo of(Topology topology, Stage stage, List<String> tables) {
        List<String> senders = stage.inputs().stream()
                .map(input -> topology.stages().get(input.from()).name())
                .toList();
        List<String> followers = Stream.concat(
                        mirrorsOf(topology, stage).map(Mirror::table),
                        Peekers.of(topology, stage).stream().map(Stage::name))
                .toList();
        return new Memo(Time.NONE, Time.NONE, new byte[0], tables, senders, followers);
    }

    Memo at(StageTime time, BitSet visited) {
        return new Memo(time.watermark(), time.greatestTimestamp(), visited.toByteArray(), tables, senders, followers);
    }

    /** The same with the names that other steps and their tables have now. */
    Memo renamed(Renames renames) {
        return new Memo(
                watermark,
                greatestTimestamp,
                visitedGroups,
                tables,
                senders.stream().map(renames::presentNameOf).toList(),
                followers.stream().map(renames::presentNameOf).toList());
    }

    /**
     * Gives a shard the rows that were restored, and refuses a pipeline that cannot go on from here.
     *
     * @param names by stored name, the present one of each table
     */
    void handOver(Topology topology, Stage stage, Shard shard, Map<String, String> names) {
        Map<String, String> kept = new HashMap<>();
        names.forEach((stored, table) -> {
            if (!shard.tableNames().contains(table)) {
                requireDropped(topology.plan(), table);
            } else if (kept.put(table, stored) != null
                    || (!stored.equals(table) && shard.tableNames().contains(stored))) {
                throw Renames.notAtOnce(stored, table);
            }
        });
        shard.restored(kept);
        if (kept.size() < names.size()) {
            shard.forgetDroppedKeys();
        }
        checkEdges(topology, stage, shard);
    }

    private void checkEdges(Topology topology, Stage stage, Shard shard) {
        for (Channel input : stage.inputs()) {
            Stage sender = topology.stages().get(input.from());
            if (watermark == Time.END && !senders.contains(sender.name())) {
                throw stage.inputAfterEnd(sender);
            }
        }
        for (Mirror mirror : mirrorsOf(topology, stage).toList()) {
            if (!followers.contains(mirror.table()) && shard.hasRowsIn(stage.name())) {
                throw mirror.tooLate();
            }
        }
    }

    private static void requireDropped(Plan plan, String table) {
        if (!Shard.isDispensable(table)
                && plan.upgrades().names().stream()
                        .noneMatch(rule -> rule.to() == null && rule.from().equals(table))) {
            throw new WeirException("The state '" + table + "' is stored, but its step no longer declares it."
                    + " Declare it again, or rename or drop it with p.upgrades().");
        }
    }

    private static Stream<Mirror> mirrorsOf(Topology topology, Stage stage) {
        return Mirror.allIn(topology.plan()).stream()
                .filter(mirror -> mirror.source().equals(stage.name()));
    }
}
