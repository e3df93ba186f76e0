package dev.weir.flow.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.core.plan.StateSpec;
import dev.weir.flow.batch.TimerStream;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.FlowStreams;
import dev.weir.flow.row.Message;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.row.Timer;
import dev.weir.flow.step.WatermarkStrategy;
import dev.weir.host.Input;
import dev.weir.state.TimeDomain;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.Table;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Version 0.2.0 did not store the greatest timestamp of a source that has state. */
class SourceClockUpgradeTest {
    private static final TableSchema TICK =
            TableSchema.builder().addValue("time", ColumnType.INT64).build();
    private static final Input<Row, Void> TICKS = Input.of("in", TICK.rowType());
    private static final String GREATEST = StateSpec.upkeep("greatest", "reader");

    private static final class Metronome implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
            if (message.getEventTimestamp() == 1) {
                output.addTimer(2);
            }
        }

        @Override
        public void onTimer(Timer timer, OutputCollector output, RuntimeContext ctx) {
            output.addMessage(ctx.createMessageBuilder("beats")
                    .set("time", timer.getTriggerTimestamp())
                    .finish());
            output.addTimer(timer.getTriggerTimestamp() + 1);
        }
    }

    @Test
    void timersStillChainUpToTheLastEvent() {
        List<Row> upgraded = beatsAcrossARestart(SourceClockUpgradeTest::forgetTheGreatestTimestamp);

        assertThat(upgraded).contains(tick(200)).isEqualTo(beatsAcrossARestart(machine -> {}));
    }

    private static List<Row> beatsAcrossARestart(Consumer<Simulator> meanwhile) {
        MemorySink<Row> beats = new MemorySink<>("beats", TICK.rowType());
        Simulator machine = Simulator.withStandingClock(Choices.seeded(1), 1);
        SimulatedRun first = machine.start(metronome(beats), machine.options()).orElseThrow();
        var sent = first.desk().input(TICKS).offerAll(null, List.of(tick(1), tick(200)));
        assertThat(sent).isPresent();
        first.settle();
        first.stop();

        meanwhile.accept(machine);

        machine.start(metronome(beats), machine.options()).orElseThrow().finish();
        return beats.elements();
    }

    private static void forgetTheGreatestTimestamp(Simulator machine) {
        try (CommitLog log = CommitLog.open(machine.disk(), machine.options().stateFolder())) {
            List<Table> tables = new ArrayList<>(log.tables());
            assertThat(tables.removeIf(table -> table.name().equals(GREATEST))).isTrue();
            List<Block> blocks = new ArrayList<>();
            log.replay(table -> !table.equals(GREATEST), blocks::add);
            log.compact(tables, blocks, Set.of());
        }
    }

    private static Dataflow metronome(MemorySink<Row> beats) {
        RowFunction copy = (message, output, ctx) -> output.addMessage(new Message("ticks", message.getPayload()));
        return (p, params) -> {
            FlowSpec flow =
                    new FlowSpec().stream(FlowStreams.raw("ticks", TICK)).stream(FlowStreams.raw("beats", TICK));
            flow.computation("reader")
                    .source(FlowStreams.raw("queue", TICK), pipeline -> pipeline.read(TICKS))
                    .watermarks(new WatermarkStrategy(
                            "time",
                            WatermarkStrategy.Format.SECONDS,
                            false,
                            WatermarkPolicy.delayedBy(Duration.ofSeconds(50))))
                    .internalState("unused", null)
                    .outputs("ticks")
                    .function(copy);
            flow.computation("metronome")
                    .inputs("ticks")
                    .outputs("beats")
                    .groupBy(GroupBy.NOTHING.column("time", ColumnType.INT64))
                    .timers(new TimerStream("t", TimeDomain.EVENT_TIME))
                    .dependency("t", "ticks", "t")
                    .allowTimerSelfDependency()
                    .function(new Metronome());
            requireNonNull(flow.addTo(p).get("beats")).writeTo("beats", beats);
        };
    }

    private static Row tick(long time) {
        return TICK.rowType().row(time);
    }
}
