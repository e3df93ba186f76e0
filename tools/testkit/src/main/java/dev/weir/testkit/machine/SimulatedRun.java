package dev.weir.testkit.machine;

import dev.weir.Job;
import dev.weir.Summary;
import dev.weir.core.operator.Time;
import dev.weir.engine.host.Desk;
import dev.weir.engine.run.Engine;
import dev.weir.error.WeirException;
import dev.weir.store.simulation.SimulatedCrash;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A run that goes on only while it is called. The call in which it fails throws the cause: a {@link SimulatedCrash}, or
 * a {@link WeirException} as from a real job. A run that is simply left stands for a process that was killed.
 */
public final class SimulatedRun {
    private static final Duration TICK = Duration.ofMillis(1);
    private static final int STEPS_PER_TICK = 4;

    /** Longer than the engine ever waits before it looks for input or commits what it has. */
    private static final Duration QUIET = Duration.ofMillis(200);

    private final Engine engine;
    private final Choices choices;
    private final ManualClock clock;
    private final List<BooleanSupplier> agents = new ArrayList<>();

    SimulatedRun(Engine engine, Choices choices, ManualClock clock) {
        this.engine = engine;
        this.choices = choices;
        this.clock = clock;
        engine.workers().forEach(worker -> agents.add(worker::step));
        agents.add(engine.committer()::step);
    }

    /** Lets one worker, or the committer, do one piece of work. Returns false if none has any. */
    public boolean step() {
        return stepOneOf(agents);
    }

    private boolean stepOneOf(List<BooleanSupplier> awake) {
        if (engine.isOver()) {
            return false;
        }
        if (choices.choose(STEPS_PER_TICK) == 0) {
            clock.tick(TICK);
        }
        int first = choices.choose(awake.size());
        for (int turn = 0; turn < awake.size(); turn++) {
            if (awake.get((first + turn) % awake.size()).getAsBoolean()) {
                if (engine.isOver()) {
                    end();
                }
                return true;
            }
        }
        return false;
    }

    /** Runs until it is over, or has committed and delivered all the input that there is for now. */
    public Summary settle() {
        runUntilQuiet(agents);
        return summary();
    }

    /** Lets the workers do all that they can while the disk hangs, so that none of it is committed. */
    public void workWithoutCommit() {
        runUntilQuiet(agents.subList(0, engine.workers().size()));
    }

    private void runUntilQuiet(List<BooleanSupplier> awake) {
        for (long quietNanos = 0; !engine.isOver() && quietNanos < QUIET.toNanos(); ) {
            if (stepOneOf(awake)) {
                quietNanos = 0;
            } else {
                long pause = Math.min(engine.idleNanos(), QUIET.toNanos() / 4);
                clock.tick(Duration.ofNanos(pause));
                quietNanos += pause;
            }
        }
    }

    /** Runs to the finish, once all input has ended. The wall clock jumps to each time that a step waits for. */
    public void awaitEnd() {
        for (settle(); !engine.isOver(); settle()) {
            if (engine.awaitedMillis() == Time.END) {
                throw new WeirException("The job cannot finish: it waits for a call that nothing answers, or for a real"
                        + " source that does not end. Complete the call's future first, or close the job instead.");
            }
            clock.advance(Duration.ofMillis(engine.awaitedMillis() - clock.millis()));
        }
    }

    /** Does what {@link Job#close} does. */
    public Summary stop() {
        engine.requestStop();
        return settle();
    }

    /** Does what {@link Job#finish} does, and runs to the end. */
    public Summary finish() {
        engine.requestFinish();
        return settle();
    }

    /** The run's side toward its application. Futures complete within the steps of the run. */
    public Desk desk() {
        return engine.desk();
    }

    public Summary summary() {
        return engine.summary();
    }

    /** Releases what the system would when a process dies. The disk must already have crashed. */
    void release() {
        if (!engine.isOver()) {
            try {
                engine.close();
            } catch (SimulatedCrash expected) {
                // Closing the log tries a last sync.
            }
        }
    }

    private void end() {
        Throwable failure = engine.committer().failure();
        // After a crash the disk takes no more writes, so closing only releases what the system would, such as locks.
        try (engine) {
            if (failure instanceof SimulatedCrash crash) {
                throw crash;
            } else if (failure != null) {
                throw failure instanceof WeirException explained
                        ? explained
                        : new WeirException("The run failed: " + failure, failure);
            }
        }
    }
}
