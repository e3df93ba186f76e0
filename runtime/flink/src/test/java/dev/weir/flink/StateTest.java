package dev.weir.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Pipeline;
import dev.weir.flink.suite.FlinkJob;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.store.StoredRow;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.TestSetup;
import dev.weir.type.DataType;
import dev.weir.upgrade.Migration;
import dev.weir.upgrade.Upgrades;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to state on Flink, on the heap and in RocksDB. */
class StateTest {
    record Old(int count) {}

    record Wider(long count, Optional<String> note) {}

    record Relabelled(int total) {}

    record Other(String count) {}

    record Price(BigDecimal amount, Set<String> tags) {}

    /** Keeps what it makes of each number in every kind of table, and says what it had. */
    static final class Keeper<T> extends StatefulFunction<String, Integer, String> {
        private final ValueState<T> value;
        private final MapState<Price, T> map;
        private final ListState<T> list;
        private final IntFunction<T> maker;

        Keeper(Class<T> type, IntFunction<T> maker) {
            this.value = value("value", type);
            this.map = map("map", Price.class, type);
            this.list = list("list", type);
            this.maker = maker;
        }

        @Override
        protected void onEvent(String key, Integer number, Output<String> out) {
            Price price = new Price(new BigDecimal("1.50"), Set.of("a"));
            out.emit(value.get() + " " + map.get(price) + " " + list.toList());
            value.set(maker.apply(number));
            map.put(price, maker.apply(number));
            list.add(maker.apply(number));
        }
    }

    record Tally(long events, long mostCombined) {}

    /** Once its list has outgrown a page, it takes all of that page away. */
    static final class Pager extends StatefulFunction<Integer, Integer, String> {
        static final int PAGE = 128;

        private final ListState<Integer> list = list("list", Integer.class);

        @Override
        protected void onEvent(Integer key, Integer number, Output<String> out) {
            list.add(number);
            if (list.size() > PAGE) {
                IntStream.range(0, PAGE).forEach(unused -> list.pollFirst());
            }
        }
    }

    /** Keeps one large text for each key, and tells whether that is the very object that it saw last. */
    static final class Hoarder extends StatefulFunction<String, String, Boolean> {
        private final ListState<String> list = list("list", String.class);
        private final Set<String> seen = Collections.newSetFromMap(new IdentityHashMap<>());

        @Override
        protected void onEvent(String key, String event, Output<Boolean> out) {
            if (list.isEmpty()) {
                list.add("x".repeat(6 << 20));
            }
            out.emit(!seen.add(list.toList().get(0)));
        }
    }

    static final class Counter extends StatefulFunction<BigDecimal, BigDecimal, String> {
        private final ValueState<Long> count;

        Counter(String state) {
            count = value(state, Long.class);
        }

        @Override
        protected void onEvent(BigDecimal key, BigDecimal price, Output<String> out) {
            count.set(count.getOrDefault(0L) + 1);
        }
    }

    /** Puts a number, removes it for its negative, or clears the map for 0. Then it tells the size. */
    static final class Toggler extends StatefulFunction<String, Integer, Integer> {
        private final MapState<Integer, Boolean> map = map("map", Integer.class, Boolean.class);

        @Override
        protected void onEvent(String key, Integer number, Output<Integer> out) {
            if (number > 0) {
                map.put(number, true);
            } else if (number < 0) {
                map.remove(-number);
            } else {
                map.clear();
            }
            out.emit(map.size());
        }
    }

    private static KeyedStream<String, Integer> numbers(Pipeline p) {
        return p.read("in", TestInput.of(Integer.class)).keyBy(number -> "k");
    }

    private static <T> Dataflow keeping(Class<T> type, IntFunction<T> maker) {
        return (p, params) ->
                numbers(p).process("keeper", () -> new Keeper<>(type, maker)).writeTo("out", TestOutput.create());
    }

    private static TestJob start(Dataflow dataflow, boolean rocksDb) {
        return FlinkJob.start(TestSetup.of(dataflow), 1, rocksDb);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void valuesFollowTheUpgradeRules(boolean rocksDb) {
        Dataflow other = keeping(Other.class, number -> new Other("" + number));
        try (TestJob job = start(keeping(Old.class, Old::new), rocksDb)) {
            job.send("in", 1).restartWith(keeping(Wider.class, number -> new Wider(number, Optional.empty())));
            Wider wide = new Wider(1, Optional.empty());
            assertThat(job.send("in", 2).output("out")).last().isEqualTo(wide + " " + wide + " " + List.of(wide));

            assertThatThrownBy(() -> job.restartWith(other)).hasMessageContainingAll("keeper_value", "migrate(");

            job.restartWith((p, params) -> {
                p.upgrades()
                        .migrate("keeper", Migration.of(Wider.class, Other.class, old -> new Other("#" + old.count())));
                other.define(p, params);
            });
            assertThat(job.list("keeper_list", "k")).containsExactly(new Other("#1"), new Other("#2"));
            assertThat(job.map("keeper_map", "k"))
                    .isEqualTo(Map.of(new Price(new BigDecimal("1.50"), Set.of("a")), new Other("#2")));
        }
    }

    @Test
    void aStateThatIsNoLongerDeclaredMustBeDropped() {
        Dataflow counting = (p, params) -> numbers(p).count("keeper");
        try (TestJob job = start(keeping(Old.class, Old::new), false).send("in", 1)) {
            assertThatThrownBy(() -> job.restartWith(counting)).hasMessageContaining("no longer declares");
            job.restartWith((p, params) -> {
                p.upgrades().dropState("keeper_value").dropState("keeper_map").dropState("keeper_list");
                counting.define(p, params);
            });
            job.restartWith((p, params) -> {
                p.upgrades().dropState("keeper");
                numbers(p).process("keeper", () -> new Keeper<>(Old.class, Old::new));
            });
            assertThat(job.state("keeper_value")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keysThatAreEqualShareTheirStateAndKeepTheFirstSpelling(boolean rocksDb) {
        Dataflow counting = (p, params) ->
                p.read("in", TestInput.of(Price.class)).keyBy(price -> price).count("counts");
        try (TestJob job = start(counting, rocksDb)) {
            job.send("in", new Price(new BigDecimal("100.0"), new LinkedHashSet<>(List.of("a", "b"))))
                    .crash()
                    .send("in", new Price(new BigDecimal("1E+2"), new LinkedHashSet<>(List.of("b", "a"))));
            assertThat(job.state("counts")).isEqualTo(Map.of(new Price(new BigDecimal("100.0"), Set.of("a", "b")), 2L));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeyLosesItsSpellingWithItsLastStateAndKeepsItThroughARename(boolean rocksDb) {
        BigDecimal dropped = new BigDecimal("1.50");
        BigDecimal renamed = new BigDecimal("1.500");
        try (TestJob job = start(counting("first", rules -> {}), rocksDb).send("in", dropped)) {
            job.restartWith(counting("second", rules -> rules.dropState("prices_first")))
                    .send("in", renamed);
            assertThat(job.state("prices_second")).isEqualTo(Map.of(renamed, 1L));

            job.restartWith(counting("first", rules -> rules.renameState("prices_second", "prices_first")))
                    .send("in", dropped);
            assertThat(job.state("prices_first")).isEqualTo(Map.of(renamed, 2L));
        }
    }

    private static Dataflow counting(String state, Consumer<Upgrades> rules) {
        return (p, params) -> {
            rules.accept(p.upgrades());
            p.read("in", TestInput.of(BigDecimal.class))
                    .keyBy(price -> price)
                    .process("prices", () -> new Counter(state));
        };
    }

    @Test
    void aMapInRocksDbKnowsItsSize() {
        Dataflow toggling =
                (p, params) -> numbers(p).process("toggler", Toggler::new).writeTo("out", TestOutput.create());
        try (TestJob job = start(toggling, true)) {
            job.send("in", 1, 2, 2, -3, -1).crash().send("in", 3, 0, 4);

            assertThat(job.output("out")).containsExactly(1, 2, 2, 2, 1, 2, 0, 1);
        }
    }

    /** Together the lists hold more than is kept at hand, so their pages are written out within a batch. */
    @Test
    void pagesInRocksDbSurviveBeingWrittenOutEarly() {
        int keys = 200;
        Dataflow paging = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .keyBy(number -> number % keys)
                .process("pager", Pager::new);
        int events = keys * (Pager.PAGE + 3);
        try (TestJob job = start(paging, true)) {
            job.sendAll("in", IntStream.range(0, events).boxed().toList());

            assertThat(job.rows("pager_list").stream().map(StoredRow::value))
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.range(keys * Pager.PAGE, events).boxed().toList());
        }
    }

    @Test
    void aFewLargeValuesInRocksDbDoNotStayOnTheHeapForAWholeBatch() {
        // Keys of one hash share a subtask.
        List<String> keys = List.of("AaAa", "AaAa", "AaBB", "BBAa", "AaAa");
        Dataflow hoarding = (p, params) -> p.read("in", TestInput.of(String.class))
                .keyBy(key -> key)
                .process("hoarder", Hoarder::new)
                .writeTo("out", TestOutput.create());
        try (TestJob job = start(hoarding, true)) {
            // The values are new in the first batch, and read in the second.
            job.sendAll("in", keys).sendAll("in", keys);

            assertThat(job.output("out"))
                    .containsExactly(false, true, false, false, false, false, true, false, false, false);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimelineOfManyPagesStaysInOrder(boolean rocksDb) {
        List<Integer> sorted = IntStream.range(0, 1500).boxed().toList();
        List<Integer> shuffled = new ArrayList<>(sorted);
        Collections.shuffle(shuffled, new Random(1));
        Dataflow sorting = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .withTimestampMillis(Integer::longValue, Duration.ofDays(1))
                .keyBy(number -> "k")
                .sortByTime("sorted")
                .writeTo("out", TestOutput.create());
        try (TestJob job = start(sorting, rocksDb)) {
            job.sendAll("in", shuffled.subList(0, 700)).crash().sendAll("in", shuffled.subList(700, 1500));
            assertThat(job.advanceWatermark("in", 600).crash().end().output("out"))
                    .isEqualTo(sorted);
            assertThat(job.rows("sorted")).isEmpty();
        }
    }

    @Test
    void moreKeysThanAreKeptAtHandAreAllCounted() {
        int keys = 135_000;
        Dataflow counting = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .keyBy(number -> number % keys)
                .count("counts");

        try (TestJob job = start(counting, false)) {
            Map<Integer, Long> counts = job.sendAll(
                            "in", IntStream.range(0, keys + 1000).boxed().toList())
                    .state("counts");

            assertThat(counts.size()).isEqualTo(keys);
            assertThat(counts.entrySet().stream().filter(count -> count.getValue() != (count.getKey() < 1000 ? 2 : 1)))
                    .isEmpty();
        }
    }

    /** They are enough for their state to be read ahead, at either parallelism. */
    @Test
    void manyKeysKeepTheirStateAndTimersThroughACrash() {
        int keys = 18_000;
        Dataflow counting = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .withTimestampMillis(number -> number % 3, Duration.ofDays(1))
                .keyBy(number -> number)
                .window(Windows.tumbling(Duration.ofMillis(1)))
                .count("counts")
                .filter(count -> count.value() > 1)
                .mapWithKey((key, count) -> key + " " + count.value())
                .writeTo("out", TestOutput.create());
        List<Integer> again = IntStream.range(0, keys)
                .filter(number -> number % 50 == 0)
                .boxed()
                .toList();

        try (TestJob job = start(counting, false)) {
            job.sendAll("in", IntStream.range(0, keys).boxed().toList()).crash();
            job.sendAll("in", Stream.concat(again.stream(), again.stream()).toList())
                    .end();

            assertThat(job.<String>output("out").stream().sorted().toList())
                    .isEqualTo(again.stream().map(key -> key + " 3").sorted().toList());
            assertThat(job.rows("counts")).isEmpty();
        }
    }

    @Test
    void stateIsReadAheadPastACallThatHasEmptiedAPage() {
        Dataflow paging = (p, params) -> p.read("in", TestInput.of(Integer.class))
                .keyBy(number -> number)
                .process("pager", Pager::new);

        try (TestJob job = start(paging, false)) {
            job.sendAll("in", IntStream.range(0, 12_000).boxed().toList());
            job.sendAll("in", Collections.nCopies(Pager.PAGE + 1, 0));

            assertThat(job.list("pager_list", 0)).containsExactly(0, 0);
        }
    }

    @Test
    void anAccumulatorThatMayGrowDoesNotWaitForTheBarrier() {
        try (TestJob job = start((p, params) -> numbers(p).aggregate("tally", tally()), false)) {
            job.sendAll("in", Collections.nCopies(270_000, 1));

            assertThat(job.<String, Tally>state("tally")).hasEntrySatisfying("k", all -> {
                assertThat(all.events()).isEqualTo(270_000);
                assertThat(all.mostCombined()).isBetween(2L, 262_144L);
            });
        }
    }

    @Test
    void anAccumulatorThatMayGrowDoesNotWaitForItsWindowToClose() {
        try (TestJob job = start(
                (p, params) -> p.read("in", TestInput.of(Integer.class))
                        .withTimestampMillis(number -> number, Duration.ZERO)
                        .keyBy(number -> "k")
                        .window(Windows.tumbling(Duration.ofSeconds(1)))
                        .aggregate("tally", tally())
                        .map(WindowResult::value)
                        .writeTo("out", TestOutput.create()),
                false)) {
            job.sendAll("in", Collections.nCopies(270_000, 1)).end();

            assertThat(job.<Tally>output("out")).singleElement().satisfies(all -> {
                assertThat(all.events()).isEqualTo(270_000);
                assertThat(all.mostCombined()).isBetween(2L, 262_144L);
            });
        }
    }

    private static Aggregate<Integer, Tally> tally() {
        return Aggregate.commutative(
                "a count",
                new Tally(0, 0),
                (Tally sum, Integer number) -> new Tally(sum.events() + 1, sum.events() + 1),
                (Tally one, Tally other) ->
                        new Tally(one.events() + other.events(), Math.max(one.mostCombined(), other.mostCombined())));
    }

    @Test
    void aNameIsNotGivenUpAndTakenAgainAtOnce() {
        try (TestJob job =
                start((p, params) -> numbers(p).count("counts"), false).send("in", 1)) {
            assertThatThrownBy(() -> job.restartWith((p, params) -> {
                        p.upgrades().renameStep("counts", "totals");
                        KeyedStream<String, Integer> numbers = numbers(p);
                        numbers.count("totals");
                        numbers.count("counts");
                    }))
                    .hasMessageContaining("'counts' cannot become 'totals' in this upgrade");
            job.restartWith((p, params) -> {
                p.upgrades().renameState("counts", "totals");
                numbers(p).count("totals");
            });
            assertThat(job.send("in", 1).state("totals")).isEqualTo(Map.of("k", 2L));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFieldsOfKeysCanBeRenamedButNotWidened(boolean rocksDb) {
        try (TestJob job = start(
                        (p, params) -> numbers(p)
                                .keyBy(Old::new, DataType.of(Old.class))
                                .count("counts"),
                        rocksDb)
                .send("in", 1)) {
            assertThatThrownBy(() -> job.restartWith((p, params) -> numbers(p)
                            .keyBy(n -> new Wider(n, Optional.empty()), DataType.of(Wider.class))
                            .count("counts")))
                    .hasMessageContainingAll("The keys of 'counts'", "from-savepoint");
            job.restartWith((p, params) -> {
                p.upgrades().renameField(Relabelled.class, "count", "total");
                numbers(p).keyBy(Relabelled::new, DataType.of(Relabelled.class)).count("counts");
            });
            assertThat(job.send("in", 1).state("counts")).isEqualTo(Map.of(new Relabelled(1), 2L));
        }
    }

    @Test
    void aLookUpThatIsAddedGetsWhatTheStateHadAndKeepsItThroughARename() {
        Function<String, Dataflow> asking = state -> (p, params) -> {
            if (!state.equals("counts")) {
                p.upgrades().renameStep("counts", state);
            }
            p.read("questions", TestInput.of(String.class))
                    .keyBy(key -> key)
                    .join("answers", numbers(p).count(state).live("any count will do"), (key, count) -> count)
                    .writeTo("out", TestOutput.create());
        };

        try (TestJob job =
                start((p, params) -> numbers(p).count("counts"), false).send("in", 1, 2)) {
            job.restartWith(asking.apply("counts")).send("questions", "k");
            job.restartWith(asking.apply("totals")).send("questions", "k");
            assertThat(job.output("out")).containsExactly(2L, 2L);
        }
    }
}
