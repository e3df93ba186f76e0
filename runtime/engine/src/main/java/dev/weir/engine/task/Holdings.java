package dev.weir.engine.task;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.StateSpec;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.state.Shard;
import dev.weir.error.PipelineException;
import dev.weir.store.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** One worker's tables of a keyed step: its share of the keys, and its copy of what is broadcast. The first worker commits that. */
public final class Holdings {
    private final List<StateSpec> states;
    private final Shard own;
    private final Shard replicas;
    private final boolean commitsReplicas;

    Holdings(Node.Keyed node, Shard own, Shard replicas, int worker) {
        this.states = node.states();
        this.own = own;
        this.replicas = replicas;
        this.commitsReplicas = worker == 0;
        if (states.size() != own.tableNames().size() + replicas.tableNames().size()
                || !states.stream()
                        .allMatch(state -> shardOf(state).tableNames().contains(state.table()))) {
            throw new PipelineException("Step '" + node.name() + "' must declare the same state in every instance.");
        }
    }

    public Shard shardOf(StateSpec state) {
        return state.kind() == StateSpec.Kind.BROADCAST ? replicas : own;
    }

    /** Whether this worker had rows in one of the step's own tables at the last commit. */
    public boolean hasRowsIn(String table) {
        return own.rowCount(table) > 0;
    }

    /** See {@link Shard#spilledImage}. */
    public Iterator<Block> spilledImage() {
        return own.spilledImage();
    }

    /** Encodes this worker's part of a commit, and returns how many rows it answers for. */
    public long commit(CommitScope scope, Consumer<Block> blocks) {
        own.commit(scope, blocks);
        replicas.commit(commitsReplicas ? scope : CommitScope.NOTHING, blocks);
        return own.rowCount() + (commitsReplicas ? replicas.rowCount() : 0);
    }

    Result.Snapshot snapshot(CommitScope scope, boolean listsChanges, long inputWatermark, BitSet visitedGroups) {
        List<Block> blocks = new ArrayList<>();
        List<Block> changes = scope == CommitScope.CHANGES ? blocks : new ArrayList<>();
        if (listsChanges && scope == CommitScope.EVERYTHING) {
            commit(CommitScope.CHANGES, changes::add);
        }
        long rows = commit(scope, blocks::add);
        Iterator<Block> spilled = scope == CommitScope.EVERYTHING ? spilledImage() : Collections.emptyIterator();
        return new Result.Snapshot(blocks, spilled, changes, rows, inputWatermark, visitedGroups);
    }

    long[] rowsByState() {
        long[] rows = new long[states.size()];
        for (int index = 0; index < rows.length; index++) {
            StateSpec state = states.get(index);
            boolean counted = commitsReplicas || state.kind() != StateSpec.Kind.BROADCAST;
            rows[index] = counted ? shardOf(state).rowCount(state.table()) : 0;
        }
        return rows;
    }
}
