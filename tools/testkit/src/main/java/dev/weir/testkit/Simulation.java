package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.error.WeirException;
import dev.weir.testkit.audit.Shipping;
import dev.weir.testkit.explore.Explorer;
import dev.weir.testkit.explore.Sampler;
import dev.weir.testkit.explore.Schedule;
import dev.weir.testkit.explore.Script;
import dev.weir.testkit.script.Tape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays one input to a pipeline in the many ways that production could: with other worker counts, batch cuts and
 * interleavings, with crashes that lose work and repeat deliveries, and with repeats of a retried source's elements.
 * Each run must meet the expectation or, if there is none, agree with the first. One that does not is thrown
 * as a {@link ScheduleFailure}.
 *
 * <p>It also throws an {@link AssertionError} for a step that Flink could not ship, and for an aggregate that is not, on
 * the values that reach it, as commutative or idempotent as declared. Setters return this object.
 */
public final class Simulation {
    private final TestSetup setup;
    private final Script script = new Script();
    private final List<Application.Watch> watches = new ArrayList<>();
    private Consumer<TestView> invariant = view -> {};
    private @Nullable Consumer<TestView> expectation;
    private int crashes = 1;
    private boolean embeddedOnly;

    private Simulation(TestSetup setup) {
        this.setup = setup;
    }

    public static Simulation of(Dataflow dataflow) {
        return of(TestSetup.of(dataflow));
    }

    /** Each run starts afresh, so what the setup keeps real must bear that: a file to read does, and one to write does not. */
    public static Simulation of(TestSetup setup) {
        return new Simulation(setup);
    }

    /**
     * Appends elements to a source. Their order is kept, but not their place among those of other sources. To an input, each
     * is sent under an id, and sent again after a crash until it is answered.
     */
    public Simulation sendAll(String source, List<?> elements) {
        script.add(new Script.Lane(source, 0), elements);
        return this;
    }

    public Simulation send(String source, Object... elements) {
        return sendAll(source, Arrays.asList(elements));
    }

    /** Appends elements to one split of a source that is not ordered. {@link #send} appends to split 0. */
    public Simulation sendToSplit(String source, int split, Object... elements) {
        script.add(new Script.Lane(source, split), Arrays.asList(elements));
        return this;
    }

    /** Raises the watermark of a source's split 0, after the elements sent to it so far. */
    public Simulation advanceWatermark(String source, Instant time) {
        return send(source, new Tape.Watermark(time.toEpochMilli()));
    }

    /** Moves the wall clock, once all that was sent so far is committed. */
    public Simulation advanceClock(Duration time) {
        script.advanceClock(time);
        return this;
    }

    /**
     * Reads a key as an application does: at each start, after each batch sent to an input, and after each answer to an
     * event. The results are among the {@link TestView#answers}.
     */
    public Simulation watch(String state, Object key) {
        watches.add(new Application.Watch(state, key));
        return this;
    }

    /** Adds assertions for the end of each run. Runs then need not agree with each other. */
    public Simulation expect(Consumer<TestView> assertions) {
        expectation = expectation == null ? assertions : expectation.andThen(assertions);
        return this;
    }

    /** Adds assertions for every point at which a schedule commits, crashes or restarts. */
    public Simulation always(Consumer<TestView> assertions) {
        invariant = invariant.andThen(assertions);
        return this;
    }

    /** Sets the most crashes in one run, by default one. */
    public Simulation crashes(int most) {
        if (most < 0) {
            throw new WeirException("A run cannot have " + most + " crashes. Allow none or more.");
        }
        crashes = most;
        return this;
    }

    /** Allows functions that are not serializable. */
    public Simulation embeddedOnly() {
        embeddedOnly = true;
        return this;
    }

    /**
     * Tries every schedule that can make a difference, for at most 12 elements and watermarks.
     *
     * @return the number of runs
     */
    public int exhaustively() {
        Trials trials = trials();
        if (trials.script().size() > Explorer.MAX_ITEMS) {
            throw new WeirException("The input has " + trials.script().size() + " elements and watermarks, and at most "
                    + Explorer.MAX_ITEMS + " can be explored exhaustively. Send less, or call sample.");
        }
        trials.runFirst();
        return Explorer.explore(crashes, trials::runOrShrink);
    }

    /** Tries schedules at random, for input of any size. The same seed gives the same ones. */
    public void sample(long seed, int runs) {
        if (runs < 1) {
            throw new WeirException("A sample of " + runs + " runs would show nothing. Ask for at least one.");
        }
        Trials trials = trials();
        trials.runFirst();
        Sampler sampler = new Sampler(trials.script(), crashes, seed);
        for (int run = 0; run < runs; run++) {
            trials.runOrShrink(sampler.next());
        }
    }

    /** Runs the one schedule that a failure printed, after the plain run that it is compared with. */
    public void replay(String schedule) {
        Trials trials = trials();
        Schedule parsed = Schedule.parse(schedule);
        parsed.checkLanes(trials.script());
        trials.runFirst();
        trials.run(parsed);
    }

    private Trials trials() {
        Trials trials = new Trials(setup, script, invariant, expectation, watches);
        if (!embeddedOnly) {
            Shipping.check(trials.plan());
        }
        return trials;
    }
}
