package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.core.plan.Plan;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.testkit.script.Surroundings;
import dev.weir.testkit.script.Tape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A test's job on the embedded engine: one run after another on a simulated machine. */
final class SimulatedJob extends SimulatedView implements TestJob {
    private final TestSetup setup;
    private final Choices choices;

    private final List<SimulatedRun> runs = new ArrayList<>();
    private Plan plan;

    private SimulatedJob(TestSetup setup, Choices choices, Simulator machine) {
        super(machine, Surroundings.withRealLists(setup.real()), List.of());
        this.setup = setup;
        this.choices = choices;
        this.plan = world.connect(setup.dataflow(), options());
    }

    static TestJob start(TestSetup setup, long seed) {
        Choices choices = Choices.seeded(seed);
        SimulatedJob job = new SimulatedJob(setup, choices, Simulator.withStandingClock(choices, seed));
        Surroundings.checkNames(job.plan, setup.real());
        job.seed(job.plan, setup, job.options());
        return job.resume();
    }

    @Override
    protected Plan plan() {
        return plan;
    }

    @Override
    public TestJob sendAll(String source, List<?> elements) {
        requireAlive();
        supply(source, source, world.checked(source, elements));
        return settle();
    }

    @Override
    public <I, R> Sender<I, R> input(Input<I, R> input) {
        return new SettlingSender<>(() -> run().desk().input(input), this::settle);
    }

    @Override
    public TestJob advanceWatermark(String source, long millis) {
        return send(source, new Tape.Watermark(millis));
    }

    @Override
    public TestJob advanceClock(Duration time) {
        requireAlive();
        machine.clock().advance(time);
        return settle();
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(machine.clock().millis());
    }

    @Override
    public TestJob crash() {
        machine.kill(run(), choices.choose(2) == 0);
        return resume();
    }

    @Override
    public TestJob restartWith(Dataflow changed) {
        run().stop();
        plan = world.connect(changed, options());
        return resume();
    }

    @Override
    public TestJob end(String source) {
        requireAlive();
        world.tape(source, source).end();
        return settle();
    }

    @Override
    public TestJob end() {
        requireAlive();
        world.endInput();
        runToEnd(run());
        return this;
    }

    @Override
    public <T> List<T> takeOutput(String sink) {
        return world.takeOutput(sink);
    }

    @Override
    public Summary summary() {
        return runs.stream()
                .map(SimulatedRun::summary)
                .reduce(SimulatedJob::sum)
                .orElseThrow();
    }

    @Override
    public void close() {
        run().stop();
    }

    private Options options() {
        Options options = machine.options();
        setup.settings().accept(options);
        return options;
    }

    private TestJob resume() {
        machine.start(plan, options()).ifPresent(runs::add);
        application.connect(run().desk());
        return settle();
    }

    private TestJob settle() {
        run().settle();
        return this;
    }

    private SimulatedRun run() {
        return runs.get(runs.size() - 1);
    }

    private void requireAlive() {
        Surroundings.requireAlive(run().summary().status());
    }

    private static Summary sum(Summary earlier, Summary later) {
        return new Summary(
                later.status(),
                later.resumed(),
                earlier.elapsed(),
                earlier.recordsRead() + later.recordsRead(),
                earlier.recordsWritten() + later.recordsWritten(),
                earlier.setAside() + later.setAside(),
                earlier.late() + later.late(),
                earlier.outliers() + later.outliers(),
                later.keys(),
                earlier.commits() + later.commits(),
                later.shareRead(),
                later.outage());
    }
}
