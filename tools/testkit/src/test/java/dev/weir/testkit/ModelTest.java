package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.error.WeirException;
import dev.weir.store.StoredState;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.store.simulation.SimulatedDisk;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the schedule, the worker counts and the faults, each scenario ends as its model does. */
class ModelTest {
    private static final int EVENTS = 40;
    private static final int KEYS = 7;

    @ParameterizedTest
    @EnumSource
    void anySchedule(Scenario.Kind kind) {
        for (int seed = 0; seed < 12; seed++) {
            History history = new History(kind, seed, 4 * EVENTS);
            assertThat(history.runFails()).isFalse();
            history.verify("no fault");
        }
    }

    @ParameterizedTest
    @EnumSource
    void crashAtEveryWriteAndSync(Scenario.Kind kind) {
        atEveryDiskOperation(kind, 100, false, SimulatedDisk::crashAt);
    }

    @ParameterizedTest
    @EnumSource
    void powerLossAtEveryWriteAndSync(Scenario.Kind kind) {
        atEveryDiskOperation(kind, 101, true, SimulatedDisk::crashAt);
    }

    @ParameterizedTest
    @EnumSource
    void fullDiskOrFailedSyncAtEveryOperation(Scenario.Kind kind) {
        atEveryDiskOperation(kind, 102, true, (disk, operation) -> disk.failAt(operation, "No space left on device"));
    }

    @ParameterizedTest
    @EnumSource
    void cutAtEveryPointOfEveryDelivery(Scenario.Kind kind) {
        History whole = new History(kind, 103, EVENTS);
        assertThat(whole.runFails()).isFalse();
        for (long operation = 0; operation < whole.scenario.output.operations(); operation++) {
            History history = new History(kind, 103, EVENTS);
            history.scenario.output.failAt(operation);
            assertThat(history.runFails()).isTrue();
            history.recover(operation % 2 == 0);
            history.verify("delivery cut at " + operation);
        }
    }

    @ParameterizedTest
    @EnumSource
    void stoppedOrKilledAgainAndAgain(Scenario.Kind kind) {
        for (int seed = 200; seed < 203; seed++) {
            History history = new History(kind, seed, 2 * EVENTS);
            SplittableRandom random = new SplittableRandom(seed);
            for (Optional<SimulatedRun> run = history.start(); run.isPresent(); run = history.start()) {
                for (int steps = random.nextInt(150); steps > 0; steps--) {
                    run.get().step();
                }
                if (random.nextBoolean()) {
                    assertThat(run.get().stop().status()).isIn(Summary.Status.STOPPED, Summary.Status.FINISHED);
                }
                history.simulator.disk().restart(random.nextBoolean());
            }
            history.verify("stops and kills");
        }
    }

    private static void atEveryDiskOperation(
            Scenario.Kind kind, int seed, boolean powerLoss, BiConsumer<SimulatedDisk, Long> fault) {
        History whole = new History(kind, seed, EVENTS);
        assertThat(whole.runFails()).isFalse();
        for (long operation = 0; operation < whole.simulator.disk().operations(); operation++) {
            History history = new History(kind, seed, EVENTS);
            fault.accept(history.simulator.disk(), operation);
            assertThat(history.runFails())
                    .as("the run fails at operation %d", operation)
                    .isTrue();
            history.recover(powerLoss);
            history.verify("fault at operation " + operation);
        }
    }

    /** The runs of one scenario on one machine. */
    private static final class History {
        final int seed;
        final Simulator simulator;
        final Scenario scenario;

        History(Scenario.Kind kind, int seed, int events) {
            this.seed = seed;
            this.simulator = Fixtures.simulator(seed);
            this.scenario = kind.over(Event.random(seed, events, KEYS));
        }

        Optional<SimulatedRun> start() {
            return simulator.start(scenario, simulator.options().onError(scenario.onError()));
        }

        /** Runs to the end, or to a planned fault. */
        boolean runFails() {
            try {
                start().ifPresent(run -> assertThat(run.settle().status()).isEqualTo(Summary.Status.FINISHED));
                return false;
            } catch (SimulatedCrash crash) {
                return true;
            } catch (WeirException failure) {
                assertThat(failure).hasMessageFindingMatch("No space left on device|cut off, as planned");
                return true;
            }
        }

        /** Crashes once more, during the recovery or soon after, and then runs to the end. */
        void recover(boolean powerLoss) {
            SimulatedDisk disk = simulator.disk();
            disk.restart(powerLoss);
            disk.crashAt(disk.operations() + new SplittableRandom(disk.operations()).nextInt(16));
            boolean crashed = runFails();
            disk.restart(powerLoss);
            assertThat(crashed && runFails()).isFalse();
        }

        void verify(String faults) {
            try (StoredState stored = simulator.stored()) {
                scenario.verify(stored);
            } catch (AssertionError wrong) {
                throw new AssertionError("Seed " + seed + ", " + faults + ": " + wrong.getMessage(), wrong);
            }
        }
    }
}
