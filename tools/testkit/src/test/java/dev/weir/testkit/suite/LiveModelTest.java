package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.stream.Change;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.LiveValue;
import dev.weir.stream.OrderedStream;
import dev.weir.stream.Regrouped;
import dev.weir.stream.Slice;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares views, derived states and look-ups with a recomputation from all input so far. */
class LiveModelTest extends RunnerSuite {
    record Pair(long left, long right) {}

    record Question(int client, String account) {}

    private static final String WHY = Deposit.WHY;
    private static final Duration PERIOD = Duration.ofSeconds(10);

    private final List<Deposit> lefts = new ArrayList<>();
    private final List<Deposit> rights = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, false", "2, false", "3, true"})
    void viewsShowTheSameInChangesAndSnapshots(long seed, boolean crashing) {
        Dataflow views = (p, params) -> {
            KeyedState<String, Long> balances = Deposit.balances(p, "left");
            Deposit.balances(p, "right");
            show("whole", balances);
            show("map", balances.map(balance -> balance / 3));
            show("with_key", balances.mapWithKey((account, balance) -> account + balance));
            show("filter", balances.filter(balance -> balance > 0).map(balance -> balance * 2));
            show("filter_map", balances.filterMap(LiveModelTest::debt));
        };
        try (TestJob job = runner(seed).start(views)) {
            play(job, seed, crashing, () -> {
                job.advanceClock(PERIOD);
                expectedViews().forEach((name, expected) -> {
                    assertThat(Deposit.replay(job.output(name + "_changes"))).isEqualTo(expected);
                    assertThat(job.takeOutput(name + "_rounds"))
                            .containsExactlyInAnyOrderElementsOf(Deposit.entries(expected));
                });
            });
            job.end();
            expectedViews().forEach((name, expected) -> {
                assertThat(job.output(name + "_last")).containsExactlyInAnyOrderElementsOf(Deposit.entries(expected));
                assertThat(job.takeOutput(name + "_rounds")).isEmpty();
            });
        }
    }

    private Map<String, Map<String, ?>> expectedViews() {
        Map<String, Long> balances = Deposit.balances(lefts);
        return Map.of(
                "whole", balances,
                "map", Deposit.view(balances, (account, balance) -> balance / 3),
                "with_key", Deposit.view(balances, (account, balance) -> account + balance),
                "filter", Deposit.view(balances, (account, balance) -> balance > 0 ? balance * 2 : null),
                "filter_map",
                        Deposit.view(
                                balances, (account, balance) -> debt(balance).orElse(null)));
    }

    @ParameterizedTest
    @CsvSource({"4, false", "5, false", "6, true"})
    void joinsFollowBothSides(long seed, boolean crashing) {
        Dataflow joins = (p, params) -> {
            KeyedState<String, Long> left = Deposit.balances(p, "left").filter(balance -> balance > -3);
            KeyedState<String, Long> right = Deposit.balances(p, "right").filter(balance -> balance > 0);
            KeyedState<String, Pair> inner = left.join("inner", right, Pair::new);
            show("inner", inner);
            inner.regroup(Pair::right).sum("by_right", Pair::left);
            left.leftOuterJoin("outer", right, (a, b) -> new Pair(a, b.orElse(0L)));
        };
        try (TestJob job = runner(seed).start(joins)) {
            play(job, seed, crashing, () -> {
                Map<String, Long> right = Deposit.balances(rights);
                Map<String, Pair> outer = Deposit.view(
                        Deposit.balances(lefts),
                        (key, a) -> a > -3 ? new Pair(a, Math.max(0, right.getOrDefault(key, 0L))) : null);
                Map<String, Pair> inner = Deposit.view(outer, (key, pair) -> pair.right() > 0 ? pair : null);
                assertThat(job.state("outer")).isEqualTo(outer);
                assertThat(job.state("inner")).isEqualTo(inner);
                assertThat(Deposit.replay(job.output("inner_changes"))).isEqualTo(inner);
                assertThat(job.advanceClock(PERIOD).takeOutput("inner_rounds"))
                        .containsExactlyInAnyOrderElementsOf(Deposit.entries(inner));
                assertThat(job.state("by_right"))
                        .isEqualTo(
                                inner.values().stream().collect(Collectors.toMap(Pair::right, Pair::left, Long::sum)));
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"7, false", "8, false", "9, true"})
    void regroupingRetractsOldContributions(long seed, boolean crashing) {
        Dataflow groups = (p, params) -> {
            Deposit.balances(p, "right");
            Regrouped<Long, Long> bands =
                    Deposit.balances(p, "left").filter(balance -> balance != 0).regroup(balance -> balance / 4);
            show("counts", bands.count("counts"));
            bands.sum("sums", balance -> balance);
            bands.sumDecimals("decimals", balance -> BigDecimal.valueOf(balance));
            bands.aggregate("squares", "addition commutes", 0L, (sum, b) -> sum + b * b, (sum, b) -> sum - b * b);
        };
        try (TestJob job = runner(seed).start(groups)) {
            play(job, seed, crashing, () -> {
                assertThat(job.state("counts")).isEqualTo(sumByBand(balance -> 1));
                assertThat(Deposit.replay(job.output("counts_changes"))).isEqualTo(sumByBand(balance -> 1));
                assertThat(job.state("sums")).isEqualTo(sumByBand(balance -> balance));
                assertThat(job.state("decimals"))
                        .isEqualTo(Deposit.view(sumByBand(balance -> balance), (band, sum) -> BigDecimal.valueOf(sum)));
                assertThat(job.state("squares")).isEqualTo(sumByBand(balance -> balance * balance));
                assertThat(job.state("squares_members")).isEqualTo(sumByBand(balance -> 1));
            });
        }
    }

    private Map<Long, Long> sumByBand(ToLongFunction<Long> amount) {
        return Deposit.balances(lefts).values().stream()
                .filter(balance -> balance != 0)
                .collect(Collectors.groupingBy(balance -> balance / 4, Collectors.summingLong(amount)));
    }

    @ParameterizedTest
    @CsvSource({"10, false", "11, false", "12, true"})
    void liveValuesFollowTheirState(long seed, boolean crashing) {
        Dataflow values = (p, params) -> {
            Deposit.balances(p, "right");
            KeyedState<String, Long> debts = Deposit.balances(p, "left").filterMap(LiveModelTest::debt);
            show("count", debts.keyCount("debtors"));
            show("all", debts.intoSingleton("debts"));
            show("one", debts.get("a1").map(debt -> "owes " + debt));
        };
        try (TestJob job = runner(seed).start(values)) {
            play(job, seed, crashing, () -> {
                Map<String, Long> debts = Deposit.view(
                        Deposit.balances(lefts),
                        (account, balance) -> debt(balance).orElse(null));
                job.advanceClock(PERIOD);
                check(job, "count", Optional.of(0L), Optional.of((long) debts.size()));
                check(job, "all", Optional.of(Map.of()), Optional.of(debts));
                check(
                        job,
                        "one",
                        Optional.empty(),
                        Optional.ofNullable(debts.get("a1")).map(debt -> "owes " + debt));
                assertThat(job.rows("debts")).hasSize(debts.size());
            });
        }
    }

    private static void check(TestJob job, String name, Optional<?> first, Optional<?> expected) {
        Optional<?> value = first;
        for (Change<?> change : job.<Change<?>>output(name + "_changes")) {
            assertThat(change.before()).isEqualTo(value);
            value = change.after();
        }
        assertThat(value).isEqualTo(expected);
        assertThat(job.takeOutput(name + "_rounds")).isEqualTo(expected.stream().toList());
    }

    @ParameterizedTest
    @CsvSource({"13, false", "14, true"})
    void aThresholdIsReportedOncePerKey(long seed, boolean crashing) {
        Dataflow alerts = (p, params) -> {
            Deposit.balances(p, "right");
            Deposit.balances(p, "left")
                    .threshold("rich", balance -> balance >= 3, "deposits come in order")
                    .entries()
                    .writeTo("out", TestOutput.create());
        };
        try (TestJob job = runner(seed).start(alerts)) {
            play(job, seed, crashing, () -> {
                Map<String, Long> first = new HashMap<>();
                for (int seen = 1; seen <= lefts.size(); seen++) {
                    Deposit.view(Deposit.balances(lefts.subList(0, seen)), (key, sum) -> sum >= 3 ? sum : null)
                            .forEach(first::putIfAbsent);
                }
                assertThat(job.output("out")).containsExactlyInAnyOrderElementsOf(Deposit.entries(first));
            });
            assertThat(job.output("out")).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"15, false", "16, false", "17, true"})
    void requestsSeeEveryEarlierWrite(long seed, boolean crashing) {
        List<Question> questions = IntStream.range(0, 10)
                .mapToObj(n -> new Question(n % 3, "a" + n))
                .toList();
        try (TestJob job = runner(seed).start(LiveModelTest::lookUps)) {
            play(job, seed, crashing, () -> {
                job.sendAll("questions", questions);
                Map<String, Long> left = Deposit.balances(lefts);
                Map<String, Long> debts =
                        Deposit.view(left, (account, balance) -> debt(balance).orElse(null));
                Map<String, List<Long>> history = rights.stream()
                        .collect(Collectors.groupingBy(
                                Deposit::account, Collectors.mapping(Deposit::amount, Collectors.toList())));
                Map<String, String> both = new HashMap<>();
                Stream.concat(debts.keySet().stream(), history.keySet().stream())
                        .forEach(key -> both.put(
                                key,
                                Optional.ofNullable(debts.get(key)) + " " + Optional.ofNullable(history.get(key))));
                checkAnswers(job, "state", questions, left);
                checkAnswers(job, "view", questions, debts);
                checkAnswers(job, "many", questions, history);
                checkAnswers(job, "slice", questions, both);
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"18", "19"})
    void aLongListIsSeenAsItGrowsAndStaysAsItWasSeen(long seed) {
        Dataflow histories = (p, params) -> write(
                "out",
                Deposit.read(p, "questions")
                        .join(
                                "answers",
                                Deposit.read(p, "left")
                                        .map(Deposit::amount)
                                        .collect("history")
                                        .live(WHY),
                                (question, amounts) -> amounts)
                        .as(DataType.listOf(DataType.LONG)));
        List<Long> amounts = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        try (TestJob job = runner(seed).start(histories)) {
            for (int more : List.of(31, 1, 1, 0, 40)) {
                List<Long> added = LongStream.range(amounts.size(), amounts.size() + more)
                        .boxed()
                        .toList();
                amounts.addAll(added);
                job.sendAll(
                        "left",
                        added.stream().map(amount -> new Deposit("hot", amount)).toList());
                job.sendAll("questions", List.of(new Deposit("hot", 0)));
                expected.add(new Entry<>("hot", List.copyOf(amounts)));
            }
            assertThat(job.output("out")).isEqualTo(expected);
        }
    }

    @Test
    void aRequestThatChangesALongListsBytesChangesNoOthers() {
        Dataflow scribbles = (p, params) -> write(
                "out",
                Deposit.read(p, "questions")
                        .join(
                                "answers",
                                Deposit.read(p, "left")
                                        .map(deposit -> new byte[1])
                                        .as(DataType.BYTES)
                                        .collect("history")
                                        .live(WHY),
                                (question, history) -> (long) history.get(0)[0]++)
                        .as(DataType.LONG));
        try (TestJob job = runner(20).start(scribbles)) {
            job.sendAll("left", Collections.nCopies(40, new Deposit("hot", 0)));
            job.sendAll("questions", Collections.nCopies(3, new Deposit("hot", 0)));
            assertThat(job.output("out")).isEqualTo(Collections.nCopies(3, new Entry<>("hot", 0L)));
        }
    }

    private static void lookUps(Pipeline p, Parameters params) {
        OrderedStream<Question> questions = p.read("questions", TestInput.of(Question.class));
        KeyedState<String, Long> balances = Deposit.balances(p, "left");
        Slice<String, Long> debts = balances.filterMap(LiveModelTest::debt).live(WHY);
        Slice<String, List<Long>> history =
                Deposit.read(p, "right").map(Deposit::amount).collect("history").live(WHY);
        ask("state", questions, balances.live(WHY));
        ask("view", questions, debts);
        ask("many", questions, history);
        ask("slice", questions, debts.with(history, (debt, amounts) -> debt + " " + amounts));
    }

    private static void ask(String name, OrderedStream<Question> questions, Slice<String, ?> slice) {
        KeyedStream<String, Question> byAccount = questions.keyBy(Question::account);
        KeyedStream<Integer, Question> byClient = questions.keyBy(Question::client);
        write(name + "_1", byAccount.lookUp(name + "_a", slice, LiveModelTest::answer));
        write(name + "_2", byAccount.join(name + "_b", slice, LiveModelTest::answer));
        write(name + "_3", byClient.lookUp(name + "_c", Question::account, slice, LiveModelTest::answer));
        write(name + "_4", byClient.join(name + "_d", Question::account, slice, LiveModelTest::answer));
    }

    private static void checkAnswers(TestJob job, String name, List<Question> questions, Map<String, ?> state) {
        List<List<Object>> expected =
                Stream.<List<Object>>generate(ArrayList::new).limit(4).toList();
        for (Question question : questions) {
            Optional<?> found = Optional.ofNullable(state.get(question.account()));
            expected.get(0).add(new Entry<>(question.account(), answer(question, found)));
            found.ifPresent(value -> expected.get(1).add(new Entry<>(question.account(), answer(question, value))));
            expected.get(2).add(new Entry<>(question.client(), answer(question, found)));
            found.ifPresent(value -> expected.get(3).add(new Entry<>(question.client(), answer(question, value))));
        }
        for (int kind = 0; kind < 4; kind++) {
            assertThat(job.takeOutput(name + "_" + (kind + 1))).containsExactlyInAnyOrderElementsOf(expected.get(kind));
        }
    }

    private static String answer(Question question, Object found) {
        return question + " " + found;
    }

    private static Optional<Long> debt(long balance) {
        return balance < 0 ? Optional.of(-balance) : Optional.empty();
    }

    /** Sends to both sources in turn, and checks before the first and after each. */
    private void play(TestJob job, long seed, boolean crashing, Runnable check) {
        check.run();
        for (int round = 0; round < (crashing ? 30 : 12); round++) {
            List<Deposit> deposits = Deposit.random(seed * 1000 + round, crashing ? 1 : 20);
            (round % 3 == 2 ? rights : lefts).addAll(deposits);
            job.sendAll(round % 3 == 2 ? "right" : "left", deposits);
            if (crashing) {
                job.crash();
            }
            check.run();
        }
    }

    private static void show(String name, KeyedState<?, ?> state) {
        write(name + "_changes", state.changes(WHY));
        write(name + "_rounds", state.every(PERIOD, WHY));
        write(name + "_last", state.atEnd());
    }

    private static void show(String name, LiveValue<?> value) {
        value.changes(WHY).writeTo(name + "_changes", TestOutput.create());
        value.every(PERIOD, WHY).writeTo(name + "_rounds", TestOutput.create());
    }

    private static void write(String sink, KeyedStream<?, ?> stream) {
        stream.entries().writeTo(sink, TestOutput.create());
    }
}
