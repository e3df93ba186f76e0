package dev.weir.flow.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.OnError;
import dev.weir.flow.batch.BatchProcessor;
import dev.weir.flow.batch.RemoteFunction;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.batch.TimerStream;
import dev.weir.flow.call.LocalProcessor;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.EntityMapper;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.FlowStreams;
import dev.weir.flow.row.Keyed;
import dev.weir.flow.row.Message;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.row.Timer;
import dev.weir.flow.row.Visit;
import dev.weir.flow.service.DynamicSpec;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.StateDescriptors;
import dev.weir.flow.step.WatermarkStrategy;
import dev.weir.state.TimeDomain;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.TestRunner;
import dev.weir.type.Row;
import dev.weir.yson.YTreeNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs a row function as it is, and again behind the batch seam. */
class ComputationTest {
    private static final TableSchema WORD = TableSchema.builder()
            .addValue("word", ColumnType.STRING)
            .addValue("time", ColumnType.INT64)
            .build();
    private static final GroupBy BY_WORD = GroupBy.NOTHING.column("word", ColumnType.STRING);
    private static final InternalStateDescriptor<Count> COUNT = StateDescriptors.yson("count", Count.class);
    private static final TableSchema COUNT_COLUMNS = EntityMapper.schemaOf(Count.class);

    static final class Count {
        long count;
    }

    private record Behind(RowFunction function) implements RemoteFunction {
        @Override
        public BatchProcessor connect(Signature computation) {
            return new LocalProcessor(computation, function, id -> {
                throw new AssertionError(id);
            });
        }
    }

    private static Row word(String word, long time) {
        return WORD.rowType().row(word, time);
    }

    private static void say(OutputCollector output, RuntimeContext ctx, Keyed key, long number) {
        output.addMessage(ctx.createMessageBuilder("out")
                .set("word", key.getKey().get("word", String.class))
                .set("time", number)
                .finish());
    }

    private static TestJob start(boolean batched, RowFunction function, BiConsumer<FlowSpec, ComputationSpec> more) {
        RowFunction copy = (message, output, ctx) -> output.addMessage(new Message("words", message.getPayload()));
        return start(batched, function, more, reader -> reader.function(batched ? new Behind(copy) : copy));
    }

    private static TestJob start(
            boolean batched,
            RowFunction function,
            BiConsumer<FlowSpec, ComputationSpec> more,
            Consumer<ComputationSpec> reader) {
        return TestRunner.simulated(batched ? 1 : 2)
                .start(
                        (p, params) -> {
                            FlowSpec flow = new FlowSpec()
                                    .stream(FlowStreams.raw("words", WORD)).stream(FlowStreams.raw("out", WORD));
                            reader.accept(flow.computation("reader")
                                    .source(
                                            FlowStreams.raw("queue", WORD),
                                            pipeline -> pipeline.read("in", TestInput.of(WORD.rowType())))
                                    .watermarks(new WatermarkStrategy(
                                            "time",
                                            WatermarkStrategy.Format.SECONDS,
                                            false,
                                            WatermarkPolicy.delayedBy(Duration.ZERO)))
                                    .outputs("words"));
                            more.accept(
                                    flow,
                                    flow.computation("main")
                                            .inputs("words")
                                            .outputs("out")
                                            .groupBy(BY_WORD)
                                            .internalState("count", COUNT_COLUMNS)
                                            .function(batched ? new Behind(function) : function));
                            requireNonNull(flow.addTo(p).get("out")).writeTo("out", TestOutput.create());
                        },
                        options -> options.onError(OnError.SET_ASIDE));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailingCallIsUndoneAloneAndAnUntouchedDefaultIsNotStored(boolean batched) {
        RowFunction function = (message, output, ctx) -> {
            Count count = ctx.getState(COUNT, message).getOrDefault(new Count());
            if (message.getEventTimestamp() != 5) {
                say(output, ctx, message, ++count.count);
            }
            if (message.getEventTimestamp() == 2) {
                throw new IllegalStateException("two");
            }
        };
        try (TestJob job = start(batched, function, (flow, main) -> {})) {
            job.send("in", word("a", 1), word("a", 2), word("a", 3), word("b", 5))
                    .crash()
                    .send("in", word("a", 6));

            assertThat(job.<Row>output("out")).containsExactly(word("a", 1), word("a", 2), word("a", 3));
            assertThat(job.rejected()).hasSize(1);
            assertThat(job.<String, Row>state("main_count"))
                    .isEqualTo(Map.of("a", COUNT_COLUMNS.rowType().row(3L)));
        }
    }

    private static final class Waiting implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
            output.addTimer(message.getEventTimestamp() / 10 * 10 + 10);
        }

        @Override
        public void onTimer(Timer timer, OutputCollector output, RuntimeContext ctx) {
            say(output, ctx, timer, timer.getEventTimestamp());
            if (timer.getKey().getRow().equals(BY_WORD.rowOf("again"))) {
                output.addTimer(timer.getTriggerTimestamp() + 1);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void equalTimersMergeAndKeepTheLesserEventTime(boolean batched) {
        try (TestJob job = start(
                batched, new Waiting(), (flow, main) -> main.timers(new TimerStream("t", TimeDomain.EVENT_TIME)))) {
            job.send("in", word("a", 4), word("a", 3), word("a", 7), word("b", 9))
                    .crash();
            assertThat(job.output("out")).isEmpty();
            assertThat(job.send("in", word("c", 10)).<Row>takeOutput("out"))
                    .containsExactlyInAnyOrder(word("a", 3), word("b", 9));
            assertThat(job.end().<Row>takeOutput("out")).containsExactly(word("c", 10));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimerSetsAnotherOnlyIfItMayAndNotForEver(boolean batched) {
        TimerStream timers = new TimerStream("t", TimeDomain.EVENT_TIME);
        try (TestJob job = start(batched, new Waiting(), (flow, main) -> main.timers(timers))) {
            assertThat(job.send("in", word("again", 1)).end().output("out")).isEmpty();
            assertThat(job.rejected().toString()).contains("allow_timer_self_dependency");
        }
        try (TestJob job = start(
                batched,
                new Waiting(),
                (flow, main) ->
                        main.timers(timers).dependency("t", "words", "t").allowTimerSelfDependency())) {
            assertThat(job.send("in", word("again", 1)).end().output("out")).hasSize(11);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVisitorCallsEachKeyEveryPeriodAndAtTheEnd(boolean batched) {
        RowFunction function = new RowFunction() {
            @Override
            public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
                ctx.getState(COUNT, message).set(new Count());
            }

            @Override
            public void onVisit(Visit visit, OutputCollector output, RuntimeContext ctx) {
                say(
                        output,
                        ctx,
                        visit,
                        ++requireNonNull(ctx.getState(COUNT, visit).get()).count);
            }
        };
        try (TestJob job = start(
                batched,
                function,
                (flow, main) -> main.visitor("v", Duration.ofMinutes(1)).dependency("out", "v"))) {
            job.send("in", word("a", 1), word("b", 1))
                    .advanceClock(Duration.ofMinutes(1))
                    .crash()
                    .end();
            assertThat(job.<Row>output("out"))
                    .containsExactlyInAnyOrder(word("a", 1), word("b", 1), word("a", 2), word("b", 2));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aJoinerReadsAnotherComputationsState(boolean batched) {
        RowFunction loader =
                (message, output, ctx) -> ctx.getState(COUNT, message).getOrDefault(new Count()).count = 42;
        RowFunction function = (message, output, ctx) -> say(
                output,
                ctx,
                message,
                ctx.getState(StateDescriptors.yson("theirs", Count.class), message)
                        .getOrDefault(new Count())
                        .count);
        try (TestJob job = start(batched, function, (flow, main) -> {
            flow.computation("loader")
                    .inputs("words")
                    .groupBy(BY_WORD)
                    .internalState("count", null)
                    .function(loader);
            main.stateJoiner("theirs", "loader", "count");
        })) {
            assertThat(job.send("in", word("a", 1)).<Row>output("out")).containsExactly(word("a", 42));
        }
    }

    /** Each key's timers at 100 and 103 set one for each of these steps later. */
    private static RowFunction chaining(List<Integer> steps) {
        return new RowFunction() {
            @Override
            public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
                output.addTimer(100);
                output.addTimer(103);
            }

            @Override
            public void onTimer(Timer timer, OutputCollector output, RuntimeContext ctx) {
                say(output, ctx, timer, timer.getTriggerTimestamp());
                steps.forEach(step -> output.addTimer(timer.getTriggerTimestamp() + step));
            }
        };
    }

    private static void letTimersChain(FlowSpec flow, ComputationSpec main) {
        main.timers(new TimerStream("t", TimeDomain.EVENT_TIME))
                .dependency("t", "words", "t")
                .allowTimerSelfDependency();
    }

    private static Map<Object, List<Row>> lastFirings(boolean batched, List<Integer> steps, int keys) {
        List<Row> words =
                IntStream.range(0, keys).mapToObj(key -> word("w" + key, 1)).toList();
        try (TestJob job = start(batched, chaining(steps), ComputationTest::letTimersChain)) {
            return job.sendAll("in", words).crash().end().<Row>output("out").stream()
                    .collect(Collectors.groupingBy(row -> row.get("word")));
        }
    }

    /** Behind the seam the source is a keyed step, whose input has the time of the wall clock. */
    @ParameterizedTest
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @CsvSource({"1, 3", "1 2 3, 3", "1 100 10000, 100"})
    void theLastTimersFireInBatchesAsTheyDoOneByOne(String seconds, int keys) {
        List<Integer> steps =
                Stream.of(seconds.split(" ")).map(Integer::valueOf).toList();

        Map<Object, List<Row>> inBatches = lastFirings(true, steps, keys);

        assertThat(inBatches.get("w1")).hasSizeGreaterThan(10);
        assertThat(inBatches).isEqualTo(lastFirings(false, steps, keys));
    }

    @Test
    void aSourceCallThatIsSetAsideDoesNotLengthenTheLastChains() {
        RowFunction failsLate = (message, output, ctx) -> {
            output.addMessage(new Message("words", message.getPayload()));
            if ("late".equals(message.get("word", String.class))) {
                throw new IllegalArgumentException("too late");
            }
        };
        try (TestJob job = start(
                false,
                chaining(List.of(1)),
                ComputationTest::letTimersChain,
                reader -> reader.internalState("count", COUNT_COLUMNS).function(failsLate))) {
            assertThat(job.send("in", word("w0", 1), word("late", 1000)).end().<Row>output("out"))
                    .isEqualTo(lastFirings(false, List.of(1), 1).get("w0"));
        }
    }

    @Test
    void aDefaultStaysLiveWhenItIsAskedForAgain() {
        RowFunction function = (message, output, ctx) -> {
            Count first = ctx.getState(COUNT, message).getOrDefault(new Count());
            Count second = ctx.getState(COUNT, message).getOrDefault(new Count());
            first.count++;
            second.count++;
        };
        try (TestJob job = start(false, function, (flow, main) -> {})) {
            assertThat(job.send("in", word("a", 1)).<String, Row>state("main_count"))
                    .containsEntry("a", COUNT_COLUMNS.rowType().row(2L));
        }
    }

    @Test
    void aThrottlerLetsRowsThroughInOrderAtItsRate() {
        RowFunction function = (message, output, ctx) -> say(output, ctx, message, message.getEventTimestamp());
        List<Row> rows =
                IntStream.range(1, 31).mapToObj(time -> word("a", time)).toList();
        try (TestJob job = start(false, function, (flow, main) -> {
            flow.dynamic(DynamicSpec.Kind.THROTTLERS, "slow", Map.of("limit", YTreeNode.of(10)));
            main.throttler("slow", false);
        })) {
            assertThat(job.sendAll("in", rows)
                            .advanceClock(Duration.ofSeconds(1))
                            .output("out"))
                    .hasSizeBetween(10, 11);
            assertThat(job.crash().end().<Row>output("out")).isEqualTo(rows);
        }
    }

    @Test
    void aCycleOfStreamsIsRefused() {
        assertThatThrownBy(() -> start(false, new Waiting(), (flow, main) -> {
                    flow.stream(FlowStreams.raw("back", WORD))
                            .computation("echo")
                            .inputs("out")
                            .outputs("back");
                    main.inputs("back");
                }))
                .hasMessageContaining("depends on itself");
    }
}
