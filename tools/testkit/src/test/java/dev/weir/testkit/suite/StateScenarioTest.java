package dev.weir.testkit.suite;

import static java.time.Duration.ofMillis;
import static java.time.Instant.ofEpochMilli;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.core.codec.KeyEquality;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionContext;
import dev.weir.function.Output;
import dev.weir.function.SideInput;
import dev.weir.function.SideOutput;
import dev.weir.function.StatefulFunction;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.MultimapState;
import dev.weir.state.SideMap;
import dev.weir.state.TimerFamily;
import dev.weir.state.Timestamped;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Mean;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.suite.Probe.Cue;
import dev.weir.type.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Apache Beam asks of a runner's state, in Weir's terms, and what Weir refuses. */
class StateScenarioTest extends RunnerSuite {
    private static final Cue[] PAIRS = {Cue.of(0, "a", 97), Cue.of(0, "a", 97), Cue.of(0, "a", 98), Cue.of(0, "b", 33)};

    private List<String> run(Dataflow dataflow, Cue... cues) {
        try (TestJob job = runner(1).start(dataflow)) {
            return job.sendAll("in", List.of(cues)).crash().end().output("out");
        }
    }

    private static Cue[] numbers(long... numbers) {
        return LongStream.of(numbers).mapToObj(number -> Cue.of(0, "", number)).toArray(Cue[]::new);
    }

    /** Says 0, then {@code step}, and so on; odd numbers go to a side output. */
    static final class Counter extends StatefulFunction<String, Object, Integer> {
        static final SideOutput<Integer> ODD = SideOutput.of("odd", Integer.class);

        private final ValueState<Integer> next = value("next", Integer.class);
        private final int step;

        Counter(int step) {
            this.step = step;
        }

        @Override
        protected void onEvent(String key, Object event, Output<Integer> out) {
            int number = next.getOrDefault(0);
            next.set(number + step);
            out.emit(number);
            if (number % 2 == 1) {
                out.emit(ODD, number);
            }
        }
    }

    @Test
    void stepsWithTheSameStateNameAreIndependent() {
        Dataflow chained = (p, params) -> {
            KeyedStream<String, Integer> ones = Probe.cues(p).process("ones", () -> new Counter(1));
            ones.writeTo("ones_out", TestOutput.create());
            ones.process("thirteens", () -> new Counter(13)).writeTo("out", TestOutput.create());
        };
        try (TestJob job = runner(1).start(chained)) {
            job.sendAll("in", List.of(numbers(1, 2, 3)));
            assertThat(job.output("ones_out")).containsExactly(0, 1, 2);
            assertThat(job.output("out")).containsExactly(0, 13, 26);
        }
    }

    @Test
    void aStatefulFunctionHasSideOutputs() {
        Dataflow odd = (p, params) -> Probe.cues(p)
                .process("count", () -> new Counter(1))
                .side(Counter.ODD)
                .map(number -> "" + number)
                .writeTo("out", TestOutput.create());
        Cue other = new Cue("other", 0, "", 0);
        assertThat(run(odd, Cue.at(0), other, Cue.at(0), Cue.at(0), other, Cue.at(0)))
                .containsExactlyInAnyOrder("1", "3", "1");
    }

    @Test
    void aValueDeduplicates() {
        Cue[] copies = IntStream.range(0, 50 * 15)
                .mapToObj(index -> new Cue("k" + index % 50, 0, "", 0))
                .toArray(Cue[]::new);
        Dataflow once = Probe.onEvent((f, cue) -> {
            if (!f.value.isPresent()) {
                f.value.set(1L);
                f.say(cue.key());
            }
        });
        assertThat(run(once, copies)).hasSize(50).doesNotHaveDuplicates();
    }

    @Test
    void aReadIsNotChangedByLaterWrites() {
        Dataflow reading = Probe.onEvent((f, cue) -> {
                    f.store(cue.word(), cue.number());
                    f.first.set(1);
                })
                .onTimer((f, timer) -> {
                    List<Object> before = List.of(
                            f.list.toList(), f.set.toSet(), f.map.toMap(), f.multimap.toMap(), f.multimap.get("b"));
                    f.store("b", 5);
                    f.say(f.sizes());
                    f.list.clear();
                    f.set.clear();
                    f.map.clear();
                    f.multimap.clear();
                    f.say(f.sizes());
                    before.forEach(f::say);
                });
        assertThat(run(reading, Cue.of(0, "a", 97), Cue.of(0, "b", 42), Cue.of(0, "b", 42), Cue.of(0, "c", 12)))
                .containsExactly(
                        "[1, 5, 4, 3, 5, 1, 5]",
                        "[1, 0, 0, 0, 0, 1, 5]",
                        "[97, 42, 42, 12]",
                        "[12, 42, 97]",
                        "{a=97, b=42, c=12}",
                        "{a=[97], b=[42, 42], c=[12]}",
                        "[42, 42]");
    }

    @Test
    void addingIfAbsentKeepsTheFirst() {
        Dataflow keeping = Probe.onEvent((f, cue) -> f.say(
                f.map.putIfAbsent(cue.word(), cue.number()) + " " + f.map.toMap() + " " + f.set.add(cue.number())));
        assertThat(run(keeping, Cue.of(0, "a", 97), Cue.of(0, "b", 42), Cue.of(0, "b", 97), Cue.of(0, "a", 12)))
                .containsExactly(
                        "null {a=97} true", "null {a=97, b=42} true", "42 {a=97, b=42} false", "97 {a=97, b=42} true");
    }

    @Test
    void aMultimapKeepsRepeatsAndRemovesByKey() {
        Dataflow removing = Probe.onEvent((f, cue) -> {
                    f.multimap.put(cue.word(), cue.number());
                    f.first.set(1);
                })
                .onTimer((f, timer) -> {
                    for (String key : List.of("absent", "b", "a")) {
                        f.multimap.remove(key);
                        f.say(f.multimap.toMap() + " " + f.multimap.containsKey("b") + " " + f.multimap.isEmpty());
                    }
                });
        assertThat(run(removing, PAIRS))
                .containsExactly(
                        "{a=[97, 97, 98], b=[33]} true false", "{a=[97, 97, 98]} false false", "{} false true");
    }

    @Test
    void aMultimapTellsKeysOfOneHashApart() {
        KeyEquality<String> equality = KeyEquality.of(DataType.STRING);
        Map<Integer, String> byHash = new HashMap<>();
        String word = "";
        String twin = null;
        for (int number = 0; twin == null; number++) {
            word = Long.toString(number * 0x9E3779B97F4A7C15L, 36);
            twin = byHash.put(equality.hash(word), word);
        }
        Dataflow grouping = Probe.onEvent((f, cue) -> {
            if (cue.number() == 0) {
                f.multimap.remove(cue.word());
            } else {
                f.multimap.put(cue.word(), cue.number());
            }
            f.say(f.multimap.get(cue.word()) + " of " + f.multimap.size());
        });
        assertThat(run(
                        grouping,
                        Cue.of(0, word, 1),
                        Cue.of(0, twin, 2),
                        Cue.of(0, word, 3),
                        Cue.of(0, word, 0),
                        Cue.of(0, twin, 4)))
                .containsExactly("[1] of 1", "[2] of 2", "[1, 3] of 3", "[] of 1", "[2, 4] of 2");
    }

    static final class Typed extends StatefulFunction<String, Cue, String> {
        private final MultimapState<byte[], Long> byBytes = multimap("by_bytes", byte[].class, Long.class);
        private final ValueState<List<Cue>> cues = value("cues", DataType.listOf(DataType.of(Cue.class)));
        private final CombiningState<Cue, Mean> mean = combining("mean", Aggregate.mean(Cue::number));
        private final CombiningState<Cue, Long> product = combining(
                "product", Aggregate.commutative("a product", 1L, (Long soFar, Cue cue) -> soFar * cue.number()));

        @Override
        protected void onEvent(String key, Cue cue, Output<String> out) throws Exception {
            byBytes.put(new byte[] {1, 2}, cue.number());
            mean.add(cue);
            product.add(cue);
            out.emit(byBytes.get(new byte[] {1, 2}) + " "
                    + cues.getOrDefault(List.of()).size() + " "
                    + mean.get().sum() / mean.get().count() + " " + product.get());
            cues.set(List.of(cue));
        }
    }

    @Test
    void bytesCompareByContentAndAggregatesCombine() {
        Dataflow typed =
                (p, params) -> Probe.cues(p).process("typed", Typed::new).writeTo("out", TestOutput.create());
        assertThat(run(typed, numbers(3, 6, 6)))
                .containsExactly("[3] 0 3.0 3", "[3, 6] 1 4.5 18", "[3, 6, 6] 1 5.0 108");
        Dataflow summing = Probe.onEvent((f, cue) -> {
            f.sum.add(cue.number());
            f.say(f.sum.get());
        });
        assertThat(run(summing, numbers(4, 7, -3))).containsExactly("4", "11", "8");
    }

    @Test
    void anOrderedListIsReadAndClearedByRange() {
        Dataflow ranges = Probe.onEvent((f, cue) -> {
                    f.ordered.add(ofEpochMilli(cue.number()), cue.word());
                    f.first.set(1);
                })
                .onTimer((f, timer) -> {
                    f.say(wordsOf(f.ordered.toList()));
                    for (long[] range : new long[][] {{0, 12}, {0, 13}, {13, 53}, {52, 98}, {98, 0}}) {
                        f.say(wordsOf(f.ordered.range(ofEpochMilli(range[0]), ofEpochMilli(range[1]))));
                    }
                    f.ordered.clearRange(Instant.MIN, ofEpochMilli(43));
                    f.say(wordsOf(f.ordered.toList())
                            + requireNonNull(f.ordered.first()).time().toEpochMilli());
                });
        assertThat(run(ranges, Cue.of(0, "a", 97), Cue.of(0, "b", 42), Cue.of(0, "b", 52), Cue.of(0, "c", 12)))
                .containsExactly("cbba", "", "c", "bb", "ba", "", "ba52");
    }

    private static String wordsOf(List<Timestamped<String>> elements) {
        return elements.stream().map(Timestamped::value).collect(Collectors.joining());
    }

    static final class WithSide extends StatefulFunction<String, Cue, String> {
        static final SideInput<String, Cue> SIDE = SideInput.of("side", String.class, Cue.class);

        private final SideMap<String, Cue> side = sideInput(SIDE);
        private final ListState<Long> seen = list("seen", Long.class);
        private final KeyTimer timer = eventTimer("timer", (key, out) -> out.emit(key + " timer " + sideNumber()));

        WithSide() {
            atEnd((key, out) -> out.emit(key + " end " + sideNumber() + " " + seen.toList()));
        }

        @Override
        protected void onEvent(String key, Cue cue, Output<String> out) {
            seen.addAll(List.of(cue.number(), sideNumber()));
            timer.set(cue.time() + 1);
        }

        private long sideNumber() {
            return requireNonNull(side.get("k")).number();
        }
    }

    @Test
    void eventsTimersAndTheEndSeeASideInputThatComesLate() {
        Dataflow sided = (p, params) -> Probe.cues(p)
                .withSideInput(
                        WithSide.SIDE, p.read("side", TestInput.of(Cue.class)).keyBy(Cue::key))
                .process("sided", WithSide::new)
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(1).start(sided)) {
            job.send("in", new Cue("a", 0, "", 7), new Cue("b", 5, "", 8))
                    .send("side", Cue.of(0, "", 2))
                    .end();
            assertThat(job.output("out"))
                    .containsExactlyInAnyOrder("a timer 2", "b timer 2", "a end 2 [7, 2]", "b end 2 [8, 2]");
        }
    }

    @ParameterizedTest
    @CsvSource({"5000,1", "0,900"})
    void sortedInputAscendsAndLosesOnlyWhatIsLate(long delay, long firstKept) {
        Dataflow sorted = (p, params) -> Probe.onEvent((f, cue) -> f.say(cue.time()))
                .after(p.read("in", TestInput.of(Cue.class))
                        .withTimestampMillis(Cue::time, ofMillis(delay + 100))
                        .keyBy(Cue::key)
                        .sortByTime("sorted")
                        .sortByTime("sorted_again"))
                .writeTo("out", TestOutput.create());
        Cue[] descending = LongStream.range(0, 1000)
                .mapToObj(index -> Cue.at(1000 - index))
                .toArray(Cue[]::new);
        assertThat(run(sorted, descending))
                .containsExactlyElementsOf(LongStream.rangeClosed(firstKept, 1000)
                        .mapToObj(Long::toString)
                        .toList());
    }

    /** Misuses the API in the way that it is told. */
    static final class Misuse extends StatefulFunction<String, Cue, String> {
        private final ListState<Long> list = list("list", Long.class, Expiry.afterEventTime(ofMillis(1)));
        private final TimerFamily<Long> family = eventTimers("family", Long.class, (key, tag, out) -> {});
        private final String how;

        Misuse(String how) {
            this.how = how;
            switch (how) {
                case "use in constructor" -> list.add(1L);
                case "same name" -> processingTimer("list", (key, out) -> {});
                case "double members" -> set("set", Double.class);
                case "no lifespan" -> value("value", Long.class, Expiry.afterEventTime(Duration.ZERO));
                case "two expiries" ->
                    value(
                            "value",
                            Long.class,
                            Expiry.afterEventTime(ofMillis(1)),
                            Expiry.afterProcessingTime(ofMillis(1)));
                case "no period" -> visitEvery(Duration.ZERO, (key, out) -> {});
                case "untyped aggregate" -> combining("top", Aggregate.top(1, Long::compare));
                default -> {}
            }
        }

        @Override
        public void open(FunctionContext context) {
            if (how.equals("use in open")) {
                family.set(1L, 1);
            }
        }

        @Override
        protected void onEvent(String key, Cue cue, Output<String> out) {
            atEnd((same, sameOut) -> {});
        }
    }

    @ParameterizedTest
    @CsvSource({
        "use in constructor, only while an event or a timer is being handled",
        "use in open, only while an event or a timer is being handled",
        "same name, two states named",
        "double members, floating",
        "no lifespan, at least a millisecond",
        "two expiries, Give it one",
        "no period, at least a millisecond",
        "untyped aggregate, Aggregate.as",
        "declare in a call, declared too late"
    })
    void misuseIsRefused(String how, String message) {
        Dataflow misuse = (p, params) -> Probe.cues(p).process("misuse", () -> new Misuse(how));
        assertThatThrownBy(() -> run(misuse, Cue.at(0)))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll("misuse", message);
    }

    @Test
    void floatingPointKeysAreRefused() {
        Dataflow byDouble =
                (p, params) -> Probe.cues(p).keyBy(cue -> cue.number() / 2.0).count("count");
        assertThatThrownBy(() -> run(byDouble))
                .isInstanceOf(PipelineException.class)
                .hasMessageContaining("floating");
    }
}
