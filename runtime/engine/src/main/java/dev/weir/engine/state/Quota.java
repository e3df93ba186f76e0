package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.StateSpec;
import dev.weir.engine.memory.Memory;
import dev.weir.error.WeirException;
import dev.weir.store.spill.SpillStore;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one shard within its part of the run's memory. Until that runs out, all it does is weigh the shard. */
public final class Quota {
    private final Shard shard;
    private final List<StateSpec> states;
    private final Memory memory;
    private final Memory.Account account;
    private final Map<Weighable, Scales> scalesOf = new HashMap<>();
    private final List<Scales> scales = new ArrayList<>();
    private @Nullable Spill spill;
    private long growth;

    /** @param states those that the shard does not hold are passed over */
    public Quota(Shard shard, List<StateSpec> states, Memory memory) {
        this.shard = shard;
        this.states = new ArrayList<>();
        this.memory = memory;
        this.account = memory.newAccount();
        weigh(shard.keys());
        for (StateSpec state : states) {
            if (shard.tableNames().contains(state.table())) {
                this.states.add(state);
                weigh(shard.table(state.table()));
            }
        }
    }

    private void weigh(Weighable part) {
        Scales own = new Scales(part);
        scalesOf.put(part, own);
        scales.add(own);
    }

    /**
     * Sends cold keys to disk if memory is short. No call may be in progress, and no slot be remembered.
     *
     * @return whether it did, and so has freed slots
     */
    public boolean relieve() {
        long gained = 0;
        for (Scales table : scales) {
            gained += table.sample();
        }
        long before = account.bytes();
        if (account.wouldExceed(bytes())) {
            scales.forEach(Scales::measure);
        }
        account.report(bytes());
        // The estimates waver by more than a wave adds, which must not pass for room to read faster.
        growth = Math.max(gained, account.bytes() - before);
        long allowance = account.allowance();
        if (allowance >= account.bytes() || !canSpill()) {
            return false;
        }
        requireNonNull(spill).evictWhile(() -> bytes() > allowance);
        account.report(bytes());
        return true;
    }

    /** As {@link #relieve}, while the shard is filled from the log, which need not be told of that. */
    public void relieveRestoring() {
        if (relieve()) {
            shard.commit(CommitScope.NOTHING, block -> {});
        }
        WeirException refusal = memory.refusal();
        if (refusal != null) {
            throw refusal;
        }
    }

    /** How much the shard grew before the last {@link #relieve}, as a share of what one wave should add. */
    public double load() {
        return (double) growth / memory.budget().waveBytes();
    }

    /** Visits the keys that hold state. It is valid until {@link #relieve} is called by others and frees slots. */
    public KeyScan scan(BitSet visitedGroups) {
        return spill == null
                ? new ResidentScan(shard.keys(), shard::holds, visitedGroups)
                : spill.scan(visitedGroups, this::relieve);
    }

    private boolean canSpill() {
        if (spill == null) {
            memory.overflow().ifPresent(this::beginSpilling);
        }
        return spill != null;
    }

    private void beginSpilling(SpillStore store) {
        Shelf shelf = new Shelf(store, account.number());
        List<SpilledTable> tables = new ArrayList<>();
        for (StateSpec state : states) {
            Scales own = requireNonNull(scalesOf.get(shard.table(state.table())));
            tables.add(new SpilledTable(
                    tables.size(), state, shard, shelf, own, memory.budget().pageBytes()));
        }
        spill = new Spill(shard, shelf, tables, memory);
        shard.spillTo(spill);
    }

    private long bytes() {
        long sum = 0;
        for (Scales table : scales) {
            sum += table.bytes();
        }
        return sum;
    }
}
