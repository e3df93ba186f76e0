package dev.weir.engine.run;

import static java.util.Objects.requireNonNull;

import dev.weir.JobStatus;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Start;
import dev.weir.Summary;
import dev.weir.core.outage.Outages;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.ReplySink;
import dev.weir.core.run.Closing;
import dev.weir.core.run.Functions;
import dev.weir.core.run.Rejection;
import dev.weir.core.stage.Topology;
import dev.weir.engine.commit.Committer;
import dev.weir.engine.commit.Confirmations;
import dev.weir.engine.commit.Ledger;
import dev.weir.engine.host.Desk;
import dev.weir.engine.memory.Memory;
import dev.weir.engine.monitor.Monitor;
import dev.weir.engine.retry.RejectedRows;
import dev.weir.engine.retry.Retrial;
import dev.weir.engine.retry.RetryReport;
import dev.weir.engine.retry.Routes;
import dev.weir.engine.task.Bell;
import dev.weir.engine.task.Clock;
import dev.weir.engine.task.Preparers;
import dev.weir.engine.task.Setting;
import dev.weir.store.StoredState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan on a state folder. Whoever holds it steps its workers and its committer, each from one thread at a
 * time, until {@link #isOver}, and then closes it.
 */
public final class Engine implements AutoCloseable {
    private final Clock clock;
    private final long startNanos;
    private final boolean resumed;
    private final Outages outages;
    private final Confirmations confirmations;
    private final Feeds feeds;
    private final Committer committer;
    private final Collector collector;
    private final Launcher launcher;
    private final Waves waves;
    private final List<Worker> workers = new ArrayList<>();
    private final Bell bell = new Bell();
    private final Desk desk;
    private final Monitor monitor;
    private final Tally tally = new Tally();
    private final Closing resources;

    /** Recovers the state, opens functions, sources and sinks, and delivers what the last run owed. */
    private Engine(
            Plan plan,
            Options options,
            Environment environment,
            Ledger ledger,
            @Nullable Map<Rejection.Id, String> mended,
            Closing resources) {
        this.clock = environment.clock();
        this.startNanos = clock.nanos();
        this.resumed = ledger.resumes();
        this.resources = resources;
        Memory memory = new Memory(environment.budget(), options.stateFolder());
        resources.push(memory);
        this.outages = ledger.outages();
        this.confirmations = ledger.confirmations();
        Topology topology = new Topology(plan);
        Setting setting = new Setting(
                topology,
                environment.copies(),
                clock,
                bell,
                memory,
                mended != null || options.onError() == OnError.SET_ASIDE,
                outages,
                confirmations,
                new Preparers());
        resources.push(setting.preparers());
        Functions functions = new Functions(options);
        this.desk = deskOf(plan, environment, () -> readFolder(environment, options), bell::wake);
        this.feeds = new Feeds(topology, desk, options.workers(), options.extent());
        resources.push(functions);
        feeds.all().forEach(resources::push);

        Assembly assembly = new Assembly(setting, options.workers(), feeds, desk.tables());
        Takeover takeover = new Takeover(plan, options.stateFolder());
        ledger.restore(assembly.loaders(), plan.upgrades(), takeover::catalog);
        ledger.positions().follow(feeds.tables(), sinksOf(plan));
        if (mended != null) {
            StoredState stored = takeover.view(readFolder(environment, options));
            resources.push(stored);
            // The whole table is read once for each batch of this size.
            long batchBytes =
                    Math.max(environment.readAheadBytes(), environment.budget().bytes() / 8);
            feeds.replaceBy(new Retrial(
                    new RejectedRows(stored, batchBytes), mended, new Routes(plan), assembly.closedSteps()));
        }
        assembly.resume(functions, ledger::hadTable);
        ledger.noteOwners(plan);
        ledger.begin(sinksOf(plan), setting.setsAside(), assembly::image);

        this.committer = new Committer(ledger, clock::nanos);
        outages.bePatient();
        this.waves = new Waves(topology, options.workers(), environment.wavesInFlight(), environment.readAheadBytes());
        Pace pace = Pace.of(plan, environment.maxChunkRecords());
        Run run = new Run(topology, options.workers(), waves, feeds, committer, pace, clock, bell, desk, memory);
        Sequencer sequencer = new Sequencer(feeds, ledger.positions());
        this.monitor = new Monitor(topology, feeds.byNode());
        this.collector = new Collector(run, assembly.progress(), tally, monitor, environment.pendingOutputBytes());
        this.launcher = new Launcher(run, sequencer, collector, options.commitEvery());
        workers.addAll(assembly.workers(new Conductor(launcher, sequencer, collector, committer), waves));
    }

    /** Returns empty if the folder holds a finished run that is to be left as it is. */
    public static Optional<Engine> open(Plan plan, Options options, Environment environment) {
        Ledger ledger = Ledger.open(environment.disk(), options.stateFolder(), options.start());
        if (ledger.isFinished()) {
            try (ledger) {
                Memory.wipe(environment.budget(), options.stateFolder());
            }
            return Optional.empty();
        }
        return Optional.of(start(plan, options, environment, ledger, null));
    }

    /** Opens a run, finished or not, to read its rejected records in place of its sources. */
    public static Engine openForRetry(
            Plan plan, Options options, Environment environment, Map<Rejection.Id, String> mended) {
        return start(
                plan,
                options,
                environment,
                Ledger.open(environment.disk(), options.stateFolder(), Start.RESUME),
                mended);
    }

    /** @param mended null unless the run is a retry */
    private static Engine start(
            Plan plan,
            Options options,
            Environment environment,
            Ledger ledger,
            @Nullable Map<Rejection.Id, String> mended) {
        Closing resources = new Closing();
        resources.push(ledger);
        try {
            return new Engine(plan, options, environment, ledger, mended, resources);
        } catch (RuntimeException | Error failure) {
            try {
                resources.close();
            } catch (RuntimeException | Error also) {
                failure.addSuppressed(also);
            }
            throw failure;
        }
    }

    /** The desk of a folder whose run has finished, perhaps under another version of the pipeline. */
    public static Desk finishedDeskOf(Plan plan, Options options, Environment environment) {
        Path folder = options.stateFolder();
        return deskOf(
                plan, environment, () -> new Takeover(plan, folder).view(readFolder(environment, options)), () -> {});
    }

    private static StoredState readFolder(Environment environment, Options options) {
        return StoredState.read(environment.disk(), options.stateFolder())
                .within(options.memory().orElseGet(StoredState::defaultMemoryBytes));
    }

    /** @param waker gets a sleeping worker to look for work */
    private static Desk deskOf(Plan plan, Environment environment, Supplier<StoredState> folder, Runnable waker) {
        return new Desk(plan, folder, environment.clock(), waker, environment.pendingOutputBytes());
    }

    static List<Node.Write> sinksOf(Plan plan) {
        return plan.nodes().stream()
                .filter(Node.Write.class::isInstance)
                .map(Node.Write.class::cast)
                .filter(node -> !(node.sink() instanceof ReplySink))
                .toList();
    }

    /** None once it is closed. */
    public List<Worker> workers() {
        return List.copyOf(workers);
    }

    public Desk desk() {
        return desk;
    }

    public Committer committer() {
        return committer;
    }

    /** How long a worker that found nothing to do may wait, if no other agent makes progress meanwhile. */
    public long idleNanos() {
        return launcher.idleNanos();
    }

    /** The time on the wall clock that some step waits for, or {@code Time.END}. Ask while no worker is stepping. */
    public long awaitedMillis() {
        return collector.resumeAtMillis();
    }

    /** Says how to wake a waiting worker when work arrives from another thread. */
    public void wakeWith(Runnable waker) {
        bell.wakeWith(waker);
    }

    /** See {@link dev.weir.Job#close}. Any thread may call it. */
    public void requestStop() {
        desk.refuseEvents("The job is stopping, and takes no more events.");
        launcher.requestStop();
        outages.stopWaiting();
    }

    /** See {@link dev.weir.Job#finish}. Any thread may call it. */
    public void requestFinish() {
        desk.refuseEvents("The job is finishing, and takes no more events.");
        launcher.requestFinish();
    }

    /** See {@link dev.weir.Job#pause}. Any thread may call it. */
    public void setPaused(boolean paused) {
        launcher.setPaused(paused);
    }

    /** Any thread may call it. */
    public JobStatus status(Summary summary) {
        return monitor.status(summary, launcher.isPausedOnRequest() && !isOver(), committer.commits(), clock.millis());
    }

    public boolean isOver() {
        return committer.status() != Summary.Status.RUNNING;
    }

    /** Any thread may call it. */
    public Summary summary() {
        return new Summary(
                committer.status(),
                resumed,
                Duration.ofNanos(clock.nanos() - startNanos),
                tally.recordsRead.get(),
                tally.recordsWritten.get(),
                tally.setAside.get() + confirmations.refused(),
                tally.late.get(),
                tally.outliers,
                tally.keys,
                committer.commits().count(),
                feeds.shareRead(),
                outages.current());
    }

    /** Ask once a retry is over. */
    public RetryReport retryReport() {
        return requireNonNull(feeds.retrial()).report(tally.setAside.get() + tally.late.get());
    }

    /** Also lets go of the state in memory. The application may keep its job, but then reads from the folder. */
    @Override
    public void close() {
        workers.clear();
        waves.dropBuffers();
        try {
            resources.close();
        } finally {
            desk.close(committer.failure());
        }
    }
}
