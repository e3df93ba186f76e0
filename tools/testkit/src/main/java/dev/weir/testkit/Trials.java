package dev.weir.testkit;

import static java.util.Objects.requireNonNull;

import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.core.build.ListSource;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.testkit.audit.Claims;
import dev.weir.testkit.audit.Outcome;
import dev.weir.testkit.explore.Explorer;
import dev.weir.testkit.explore.Schedule;
import dev.weir.testkit.explore.Script;
import dev.weir.testkit.explore.Shrinker;
import dev.weir.testkit.script.Surroundings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs schedules of one simulation and judges them. Making it refuses a script or a setup that does not fit the plan. */
final class Trials {
    private final TestSetup setup;
    private final Options options = Options.stateIn(Path.of(""));
    private final Script script = new Script();
    private final Consumer<TestView> invariant;
    private final @Nullable Consumer<TestView> expectation;
    private final List<Application.Watch> watches;
    private @Nullable Outcome first;

    /** @param expectation null if all runs must agree with the first */
    Trials(
            TestSetup setup,
            Script sent,
            Consumer<TestView> invariant,
            @Nullable Consumer<TestView> expectation,
            List<Application.Watch> watches) {
        this.watches = watches;
        this.setup = setup;
        this.invariant = invariant;
        this.expectation = expectation;
        setup.settings().accept(options);
        Plan plan = plan();
        Surroundings.checkNames(plan, setup.real());
        setup.seeds().forEach(seed -> seed.toBlock(plan));
        takeScript(plan, sent);
    }

    /** The lists of {@code p.of} become scripted too, so that they are cut and interleaved like any other input. */
    private void takeScript(Plan plan, Script sent) {
        Surroundings world = new Surroundings(node -> setup.real().contains(node.name()));
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Read read && read.retried()) {
                script.markRetried(read.name());
            }
            if (node instanceof Node.Read read
                    && read.source() instanceof ListSource<?> list
                    && !setup.real().contains(node.name())) {
                script.add(new Script.Lane(node.name(), 0), list.elements());
            }
        }
        script.append(sent);
        world.connect(plan);
        script.acts().forEach(act -> act.items().forEach((lane, items) -> world.checked(lane.source(), items)));
        script.lanes().stream()
                .filter(lane -> lane.split() != 0)
                .forEach(lane -> world.requireUnordered(lane.source()));
    }

    Script script() {
        return script;
    }

    Plan plan() {
        return Planner.plan(setup.dataflow(), new Parameters(options.parameters()));
    }

    /** Makes the run with which the others are compared, and tries the aggregates on the values that it brings them. */
    void runFirst() {
        Claims claims = new Claims();
        Playback playback = new Playback(setup, () -> claims.watch(plan()), script, invariant, watches);
        try {
            playback.play(Schedule.PLAIN);
            playback.finish();
        } catch (RuntimeException | AssertionError failure) {
            throw new ScheduleFailure("", failure);
        } finally {
            playback.abandon();
        }
        claims.check(options);
        first = playback.results();
    }

    /** Returns where the schedule's own moves had led. If it fails, throws for the simplest schedule that does. */
    Explorer.Position runOrShrink(Schedule schedule) {
        try {
            return run(schedule);
        } catch (ScheduleFailure failure) {
            run(Shrinker.shrink(schedule, this::fails));
            // The pipeline leaves something to chance that a schedule does not fix.
            throw failure;
        }
    }

    Explorer.Position run(Schedule schedule) {
        Playback playback = new Playback(setup, this::plan, script, invariant, watches);
        try {
            playback.play(schedule);
            Explorer.Position position = playback.position();
            playback.finish();
            if (expectation != null) {
                expectation.accept(playback);
            } else {
                playback.results().requireSameAs(requireNonNull(first));
            }
            return position;
        } catch (RuntimeException | AssertionError failure) {
            throw new ScheduleFailure(schedule.toString(), failure);
        } finally {
            playback.abandon();
        }
    }

    private boolean fails(Schedule schedule) {
        try {
            run(schedule);
            return false;
        } catch (ScheduleFailure failure) {
            return true;
        }
    }
}
