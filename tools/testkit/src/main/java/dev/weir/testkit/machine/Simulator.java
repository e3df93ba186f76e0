package dev.weir.testkit.machine;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.engine.memory.Budget;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Environment;
import dev.weir.spi.ClassCopies;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.StoredState;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.store.simulation.SimulatedDisk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A machine with one state folder, on which one run follows another. Its limits are tiny, so that a few dozen events
 * make many batches and commits.
 */
public final class Simulator {
    private static final Path FOLDER = Path.of("state");
    private static final Instant FIRST_BOOT = Instant.parse("2030-01-01T00:00:00Z");
    private static final int MAX_WORKERS = 4;
    private static final int MAX_CHUNK_RECORDS = 4;
    private static final int MAX_WAVES_IN_FLIGHT = 3;
    private static final int READ_AHEAD_BYTES = 256;
    private static final int PENDING_OUTPUT_BYTES = 256;

    /** All state fits; none does; and a few rows, or a few dozen, do. */
    private static final List<Long> BUDGETS = List.of(Long.MAX_VALUE, 1L, 600L, 3000L);

    private static final ClassCopies SHARED_COPIES = new ClassCopies();

    private final Choices choices;
    private final SimulatedDisk disk;
    private final ClassCopies copies;
    private final ManualClock clock = new ManualClock(FIRST_BOOT);

    /** @param copies costly to fill, so let all simulators of one pipeline share them */
    public Simulator(Choices choices, SimulatedDisk disk, ClassCopies copies) {
        this.choices = choices;
        this.disk = disk;
        this.copies = copies;
    }

    /** A machine whose wall clock moves only by {@link ManualClock#advance}, however long its runs work or wait. */
    public static Simulator withStandingClock(Choices choices, long diskSeed) {
        Simulator machine = new Simulator(choices, new SimulatedDisk(diskSeed), SHARED_COPIES);
        machine.clock.standStill();
        return machine;
    }

    /** The place to plan faults. After a crash, {@link SimulatedDisk#restart} lets the next run start. */
    public SimulatedDisk disk() {
        return disk;
    }

    public ManualClock clock() {
        return clock;
    }

    /** Options for a run on this machine, with frequent commits and a worker count that is chosen anew each time. */
    public Options options() {
        return Options.stateIn(FOLDER).workers(oneTo(MAX_WORKERS)).commitEvery(Duration.ofMillis(1));
    }

    /**
     * Recovers the state and opens the pipeline, but reads nothing yet.
     *
     * @return empty if the folder holds a finished run that is to be left as it is
     * @throws SimulatedCrash if a planned crash comes first
     */
    public Optional<SimulatedRun> start(Dataflow dataflow, Options options) {
        return start(Planner.plan(dataflow, new Parameters(options.parameters())), options);
    }

    public Optional<SimulatedRun> start(Plan plan, Options options) {
        Environment environment = new Environment(
                disk,
                clock,
                copies,
                oneTo(MAX_CHUNK_RECORDS),
                oneTo(MAX_WAVES_IN_FLIGHT),
                READ_AHEAD_BYTES,
                PENDING_OUTPUT_BYTES,
                anyBudget());
        return Engine.open(plan, options, environment).map(engine -> new SimulatedRun(engine, choices, clock));
    }

    /** Starts a run whose limits are so wide that only its sources cut batches, and whose agents move by {@code turns}. */
    public Optional<SimulatedRun> startRoomy(Plan plan, Options options, Choices turns) {
        Environment environment =
                new Environment(disk, clock, copies, 4096, MAX_WAVES_IN_FLIGHT, 1 << 20, 1 << 20, anyBudget());
        return Engine.open(plan, options, environment).map(engine -> new SimulatedRun(engine, turns, clock));
    }

    /** Commits rows to a new state folder, as if an earlier run of the plan had left them. */
    public void seed(Plan plan, Options options, List<Block> rows) {
        if (!rows.isEmpty()) {
            kill(start(plan, options).orElseThrow(), false);
            try (CommitLog log = CommitLog.open(disk, FOLDER)) {
                log.append(rows);
            }
        }
    }

    /** Ends a run between two steps, without a word to the disk, and readies the machine for the next. */
    public void kill(SimulatedRun run, boolean powerLoss) {
        disk.crashAt(disk.operations());
        run.release();
        disk.restart(powerLoss);
    }

    /** The last commit. */
    public StoredState stored() {
        return StoredState.read(disk, FOLDER);
    }

    private Budget anyBudget() {
        return new Budget(BUDGETS.get(choices.choose(BUDGETS.size())), true, SimulatedSpill.SCRATCH);
    }

    private int oneTo(int most) {
        return 1 + choices.choose(most);
    }
}
