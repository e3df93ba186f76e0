package dev.weir.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.weir.Start;
import dev.weir.connector.Foothold;
import dev.weir.core.outage.Outages;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.run.Rejection;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.catalog.TypedTable;
import dev.weir.engine.state.CommitScope;
import dev.weir.error.WeirException;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.Disk;
import dev.weir.store.Replay;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's hold on its state folder: what it found there, and the commits that it adds. One thread at a time uses it. */
public final class Ledger implements AutoCloseable {

    /** Below this size a log is not worth the extra syncs of a compaction. */
    private static final long COMPACT_FROM_BYTES = 256 << 10;

    private final CommitLog log;
    private final Path folder;
    private final SystemTable<Run> runs = Run.newTable();
    private final SystemTable<Owner> owners = Owner.newTable();
    private final Outages outages = new Outages();
    private final Positions positions = new Positions();
    private final Outlets outlets = new Outlets(outages, positions, this::setAside);
    private final Confirmations confirmations = new Confirmations();
    private final boolean resumes;
    private Run run;
    private List<Table> tables = List.of();

    /** Null unless the run resumes. */
    private @Nullable Catalog catalog;

    private long rejected;
    private double liveBytes;
    private long liveRows;
    private volatile boolean wantsImage;

    private Ledger(CommitLog log, Path folder, Start start) {
        this.log = log;
        this.folder = folder;
        if (!log.isEmpty()) {
            SystemTable.loadAll(List.of(runs, outlets.table()), log.tables(), log, folder);
        }
        Run last = runs.get(Run.KEY);
        this.resumes = last != null && (start == Start.RESUME || (start == Start.RESUME_OR_REPEAT && !last.finished()));
        long epoch = last == null ? 1 : last.epoch() + 1;
        this.run = last != null && resumes
                ? new Run(last.history(), epoch, last.finished())
                : new Run(newHistory(), epoch, false);
    }

    /** It must be unique but need not be secret, and setting up a secure generator would slow every first start. */
    private static UUID newHistory() {
        Random random = ThreadLocalRandom.current();
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** Locks the folder. Readable state is not discarded before {@link #begin}, so a run that cannot start loses none. */
    public static Ledger open(Disk disk, Path folder, Start start) {
        try {
            return over(CommitLog.open(disk, folder), folder, start);
        } catch (RuntimeException unreadable) {
            if (start != Start.FRESH) {
                throw unreadable;
            }
            return over(CommitLog.openFresh(disk, folder), folder, start);
        }
    }

    private static Ledger over(CommitLog log, Path folder, Start start) {
        try {
            return new Ledger(log, folder, start);
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    public Outages outages() {
        return outages;
    }

    public Positions positions() {
        return positions;
    }

    public Confirmations confirmations() {
        return confirmations;
    }

    /** The tables that a ledger keeps, whatever the pipeline. */
    public static List<TypedTable> ownTables() {
        return List.of(
                Run.newTable().typed(),
                Account.newTable().typed(),
                Owner.newTable().typed(),
                Rejections.table());
    }

    /** The rows that make a new folder one whose first run resumes, and so takes up whatever else it holds. */
    public static List<Block> blocksBeforeFirstRun(Plan plan) {
        List<Block> blocks = new ArrayList<>();
        SystemTable<Run> runs = Run.newTable();
        runs.put(Run.KEY, new Run(newHistory(), 0, false));
        runs.commit(CommitScope.EVERYTHING, blocks::add);
        SystemTable<Owner> owners = Owner.newTable();
        Owner.allOf(plan).forEach(owners::put);
        owners.commit(CommitScope.EVERYTHING, blocks::add);
        return blocks;
    }

    /** Has the opening commit say which step keeps each table. */
    public void noteOwners(Plan plan) {
        Owner.allOf(plan).forEach(owners::put);
    }

    public static boolean isFinishedIn(StoredState stored, Path folder) {
        SystemTable<Run> runs = Run.newTable();
        SystemTable.loadAll(List.of(runs), stored.tables(), stored, folder);
        return runs.rows().values().stream().anyMatch(Run::finished);
    }

    public boolean resumes() {
        return resumes;
    }

    public boolean isFinished() {
        return run.finished();
    }

    /** Whether the run that this one resumes had a table, under this name or an old one. */
    public boolean hadTable(String name) {
        return catalog != null && catalog.takesOver(name);
    }

    /**
     * Declares the pipeline's tables, each with what loads its blocks, and loads them if the run resumes.
     *
     * @param fitting compares the stored tables with the pipeline's
     */
    public void restore(
            Map<Table, Consumer<Block>> loaders, UpgradeRules rules, BiFunction<List<Table>, Replay, Catalog> fitting) {
        declare(loaders.keySet());
        new SinkNames(outlets.table()).apply(rules);
        if (resumes) {
            catalog = fitting.apply(log.tables(), log);
            catalog.requireFit(folder);
            Map<String, Consumer<Block>> byName = new HashMap<>();
            loaders.forEach((table, loader) -> byName.put(table.name(), loader));
            catalog.replay(
                    byName::containsKey,
                    block -> requireNonNull(byName.get(block.table())).accept(block));
        }
    }

    /**
     * Opens the sinks, makes this run's first commit, and delivers what the last run still owed.
     *
     * @param image all rows of the pipeline's tables; asked for only if the tables are new or upgraded
     */
    public void begin(List<Node.Write> sinks, boolean setsAside, Supplier<Iterator<Block>> image) {
        outlets.open(sinks, resumes, setsAside, run.history(), run.epoch());
        runs.put(Run.KEY, run);
        if (catalog != null && catalog.keepsAll()) {
            write(CommitScope.CHANGES, List.of(), true);
        } else if (catalog != null && catalog.upgrades(Rejection.TABLE)) {
            List<Block> rejections = new ArrayList<>();
            catalog.replay(Rejection.TABLE::equals, rejections::add);
            write(CommitScope.EVERYTHING, List.of(image.get(), rejections.iterator()), false);
        } else {
            write(CommitScope.EVERYTHING, List.of(image.get()), resumes);
        }
        outlets.deliver();
    }

    private void declare(Collection<Table> pipelineTables) {
        tables = new ArrayList<>(List.of(
                runs.table(),
                outlets.table().table(),
                owners.table(),
                Rejections.table().table()));
        tables.addAll(pipelineTables);
    }

    /** In place of a run: makes a first commit that holds only the sources' positions and these sinks' receipts. */
    public void adopt(Map<Node.Write, Foothold> footholds, List<SystemTable<?>> sources) {
        footholds.forEach((sink, foothold) -> outlets.adopt(sink, run.history(), foothold.receipt()));
        declare(sources.stream().map(SystemTable::table).toList());
        List<Block> image = new ArrayList<>();
        sources.forEach(source -> source.commit(CommitScope.EVERYTHING, image::add));
        begin(List.copyOf(footholds.keySet()), false, image::iterator);
    }

    /** Whether the next commit should hold every row, so that the log so far can go. Any thread may ask. */
    boolean wantsImage() {
        return wantsImage;
    }

    long bytes() {
        return log.bytes();
    }

    void commit(Commit commit) {
        Blocks state = new Blocks(commit.blocks(), commit.spilled());
        List<Block> blocks = new ArrayList<>();
        addRejections(commit.rejections(), blocks);
        outlets.owe(commit.output());
        write(commit.scope(), List.of(state, blocks.iterator()), true);
        estimateLiveBytes(commit, (double) state.bytes());

        // Past twice the live state, so that with one more commit and the next image the folder peaks at four times.
        wantsImage = log.bytes() > 2 * (liveBytes + log.bytesOf(Rejection.TABLE)) + COMPACT_FROM_BYTES;
    }

    private void addRejections(List<Rejection> rejections, List<Block> blocks) {
        if (!rejections.isEmpty()) {
            Rejections.add(rejections, run.epoch(), rejected + 1, blocks::add);
            rejected += rejections.size();
        }
    }

    /** Commits what a destination refused, together with what its sink is still owed. */
    private void setAside(List<Rejection> rejections) {
        // A former destination is settled before the opening commit, when the log may have an earlier release's tables.
        if (!log.tables()
                .containsAll(ownTables().stream().map(TypedTable::table).toList())) {
            throw new WeirException(
                    "A former destination refuses output that it is owed. Run once with the sink as it was.");
        }
        List<Block> blocks = new ArrayList<>();
        addRejections(rejections, blocks);
        write(CommitScope.CHANGES, List.of(blocks.iterator()), true);
        confirmations.refused.addAndGet(rejections.size());
    }

    /** An image is measured. After it, new rows are taken to be like the others of their commit, and lost ones average. */
    private void estimateLiveBytes(Commit commit, double bytes) {
        long added = commit.rows() - liveRows;
        if (commit.scope() == CommitScope.EVERYTHING) {
            liveBytes = bytes;
        } else if (added > 0) {
            long written = commit.blocks().stream().mapToLong(Block::rows).sum();
            liveBytes += bytes * added / Math.max(added, written);
        } else if (added < 0) {
            liveBytes = liveBytes * commit.rows() / liveRows;
        }
        liveRows = commit.rows();
    }

    void deliver() {
        outlets.deliver();
        confirmations.commits.incrementAndGet();
    }

    /** Records that nothing is owed any more, and perhaps that nothing more will come. */
    void settle(boolean finished) {
        if (finished) {
            outlets.finish();
            run = new Run(run.history(), run.epoch(), true);
            runs.put(Run.KEY, run);
        }
        if (runs.hasChanges() || outlets.table().hasChanges()) {
            write(CommitScope.CHANGES, List.of(), true);
        }
    }

    private void write(CommitScope scope, List<Iterator<Block>> pipelineBlocks, boolean keepRejected) {
        List<Block> own = new ArrayList<>();
        runs.commit(scope, own::add);
        owners.commit(scope, own::add);
        outlets.table().commit(scope, own::add);
        Blocks blocks = new Blocks(own, pipelineBlocks);
        if (scope == CommitScope.EVERYTHING) {
            log.compact(tables, blocks.once(), keepRejected ? Set.of(Rejection.TABLE) : Set.of());
        } else if (blocks.hasNext()) {
            log.append(blocks.once());
        }
    }

    @Override
    public void close() {
        try (log) {
            outlets.close();
        }
    }
}
