package dev.weir.engine.memory;

import dev.weir.error.WeirException;
import dev.weir.store.spill.SpillStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Holds all shards of a run to one {@link Budget}. When they exceed it together, the largest give way. */
public final class Memory implements AutoCloseable {
    private static final String FOLDER = "weir.spill";

    /** The share of its bytes that a shard keeps when it gives way. Less would cost hits; more, too many rounds. */
    private static final double KEPT = 0.75;

    private final Budget budget;
    private final Path folder;
    private final List<Account> accounts = new ArrayList<>();
    private final AtomicLong total = new AtomicLong();
    private final AtomicLong backlog = new AtomicLong();
    private volatile long limit;
    private volatile @Nullable WeirException refusal;
    private @Nullable SpillStore store;
    private boolean lacksModule;

    /** Removes what an earlier run spilled, so the state folder must be locked. */
    public Memory(Budget budget, Path stateFolder) {
        this.budget = budget;
        this.folder = stateFolder.resolve(FOLDER);
        this.limit = budget.tableBytes();
        wipe(budget, stateFolder);
    }

    /** Removes what a run that was killed has left behind. */
    public static void wipe(Budget budget, Path stateFolder) {
        budget.scratch().wipe(stateFolder.resolve(FOLDER));
    }

    /** One shard's part of the total. Only that shard's worker calls it. */
    public final class Account {
        private final int number = accounts.size();
        private volatile long bytes;

        private Account() {}

        /** No other account of the run has the same. */
        public int number() {
            return number;
        }

        public long bytes() {
            return bytes;
        }

        public boolean wouldExceed(long estimate) {
            return total.get() - bytes + estimate > limit;
        }

        public void report(long estimate) {
            if (estimate != bytes) {
                total.addAndGet(estimate - bytes);
                bytes = estimate;
            }
        }

        /** How many bytes the shard may keep. */
        public long allowance() {
            long all = total.get();
            boolean givesWay = all > limit && accounts.stream().allMatch(other -> bytes >= KEPT * other.bytes);
            return givesWay ? (long) (KEPT * bytes * limit / all) : Long.MAX_VALUE;
        }
    }

    /** All accounts are opened before the first wave. */
    public Account newAccount() {
        Account account = new Account();
        accounts.add(account);
        return account;
    }

    public Budget budget() {
        return budget;
    }

    /** The store for a shard that must give way. Without the module there is none, and the run may have to stop. */
    public synchronized Optional<SpillStore> overflow() {
        if (store == null && !lacksModule) {
            store = budget.scratch()
                    .provider()
                    .map(found -> found.open(folder, budget.storeBytes()))
                    .orElse(null);
            lacksModule = store == null;
        }
        if (lacksModule) {
            makeDoWithoutStore();
        }
        return Optional.ofNullable(store);
    }

    /** The estimate decides, however much of the heap is free: the commit that ends the run needs room for its copy. */
    private void makeDoWithoutStore() {
        limit = Math.max(limit, budget.bytes());
        if (total.get() > limit) {
            limit = Long.MAX_VALUE;
            refusal = new WeirException("The state has outgrown its " + Budget.inMebibytes(budget.bytes())
                    + " of memory. Nothing is lost. To keep the rest on disk, add the module dev.weir:weir-spill and run again;"
                    + (budget.chosen() ? " or raise Options.memory." : " or raise -Xmx."));
        }
    }

    /** Why the run must commit and stop, if it must. */
    public @Nullable WeirException refusal() {
        return refusal;
    }

    /** Counts encoded changes that wait for a commit, or with a negative number no longer do. */
    public void addToBacklog(long bytes) {
        backlog.addAndGet(bytes);
    }

    public boolean isBacklogFull() {
        return backlog.get() >= budget.backlogBytes();
    }

    @Override
    public synchronized void close() {
        if (store != null) {
            store.close();
            store = null;
            budget.scratch().wipe(folder);
        }
    }
}
