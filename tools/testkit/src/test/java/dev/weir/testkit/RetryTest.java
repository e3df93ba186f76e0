package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.Summary;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.connector.TextParser;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.core.run.Rejection;
import dev.weir.engine.Retry;
import dev.weir.engine.Weir;
import dev.weir.engine.memory.Budget;
import dev.weir.engine.retry.RejectedRows;
import dev.weir.engine.retry.RetryReport;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Environment;
import dev.weir.engine.run.Worker;
import dev.weir.engine.task.Clock;
import dev.weir.files.FilePosition;
import dev.weir.files.FileSink;
import dev.weir.files.FileSource;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.json.Json;
import dev.weir.spi.ClassCopies;
import dev.weir.state.KeyTimer;
import dev.weir.store.Disk;
import dev.weir.store.StoredState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RetryTest {
    record Order(String account, long amount, long time) {}

    private static final Duration MINUTE = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    private volatile boolean broken = true;
    private boolean endless;
    private int lines;

    @Test
    void aMendedRecordStartsOverAtItsSourceAndTheOthersKeepTheirIds() throws Exception {
        write(order("a", 1, 0), "{oops", "{again", "{junk");
        Dataflow totals =
                (p, params) -> orders(p).keyBy(Order::account).aggregate("totals", Aggregate.sum(Order::amount));
        run(totals);
        Files.delete(folder.resolve("in"));
        Map<Retry.Id, String> mended = Map.of(new Retry.Id(1, 1), order("a", 10, 0), new Retry.Id(1, 3), "");

        assertThat(Retry.run(totals, options(), mended)).isEqualTo(new RetryReport(2, 1, Map.of(), 0));

        assertThat(longs("totals")).containsOnly(entry("a", 11L));
        assertThat(rejected()).containsOnlyKeys(new Rejection.Id(1, 2));
        assertThatThrownBy(() -> Retry.run(totals, options(), mended)).hasMessageContaining("no rejected record");
        assertThat(Weir.run(totals, options()).status()).isEqualTo(Summary.Status.ALREADY_FINISHED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecordGoesAgainOnlyToTheStepThatFailed(boolean unfinished) throws Exception {
        endless = unfinished;
        write(order("a", 1, 0), order("a", 13, 0), order("b", 13, 0));
        run(this::branches);

        assertThat(retry(this::branches)).isEqualTo(new RetryReport(0, 6, Map.of(), 0));
        broken = false;
        assertThat(retry(this::branches)).isEqualTo(new RetryReport(6, 0, Map.of(), 0));
        assertThat(retry(this::branches)).isEqualTo(new RetryReport(0, 0, Map.of(), 0));

        assertThat(List.of("all", "stateless", "keyed", "afterKeyed"))
                .allSatisfy(state -> assertThat(longs(state)).containsOnly(entry("a", 2L), entry("b", 1L)));
        assertThat(rejected()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOutsideCallIsMadeAgain(boolean branched) throws Exception {
        write(order("a", 13, 0));
        Dataflow calls = (p, params) -> {
            var byAccount = orders(p).keyBy(Order::account);
            byAccount
                    .mapAsync(
                            "call",
                            (Order order) -> CompletableFuture.supplyAsync(() -> checked(order)),
                            AsyncOptions.defaults().withRetries(0))
                    .as(Order.class)
                    .count("called");
            if (branched) {
                byAccount.count("all");
            }
        };
        run(calls);
        assertThat(retry(calls).leftNothing()).isFalse();
        broken = false;

        assertThat(retry(calls)).isEqualTo(new RetryReport(1, 0, Map.of(), 0));
        assertThat(longs("called")).containsOnly(entry("a", 1L));
    }

    @Test
    void aRetryThatIsCutOffAtAnyStepTakesEffectOnce() throws Exception {
        write(IntStream.range(0, 40).mapToObj(n -> order("k" + n % 4, 13, 0)).toArray(String[]::new));
        run(this::branches);
        broken = false;
        Plan plan = Planner.plan(this::branches, new Parameters(Map.of()));
        Set<Integer> sizes = new HashSet<>();

        for (int steps = 1; !rejected().isEmpty(); steps++) {
            Options eager = options().commitEvery(Duration.ofMillis(1));
            Environment machine = new Environment(
                    Disk.real(), Clock.SYSTEM, new ClassCopies(), 3, 2, 8 << 10, 1, Budget.of(OptionalLong.empty()));
            try (Engine engine = Engine.openForRetry(plan, eager, machine, Map.of())) {
                for (int step = 0; step < steps; step++) {
                    engine.workers().forEach(Worker::step);
                    engine.committer().step();
                }
            }
            sizes.add(rejected().size());
        }

        assertThat(sizes).as("the sizes at which it was cut off").hasSizeGreaterThan(2);
        assertThat(List.of("all", "stateless", "keyed", "afterKeyed"))
                .allSatisfy(state -> assertThat(longs(state).values()).containsExactly(10L, 10L, 10L, 10L));
    }

    @Test
    void rejectedRowsComeInOrderThoughFewFitTheMemory() throws Exception {
        write(IntStream.range(0, 40).mapToObj(n -> order("k" + n % 4, 13, 0)).toArray(String[]::new));
        run(this::branches);
        List<Rejection.Id> ids = new ArrayList<>();

        try (StoredState state = StoredState.read(options().stateFolder())) {
            new RejectedRows(state, 2 << 10).forEachRemaining(row -> ids.add(row.getKey()));
        }

        assertThat(ids).hasSize(rejected().size()).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aRecordJoinsItsWindowIfThatIsStillOpenAndMovesNoTime() throws Exception {
        endless = true;
        write(
                order("a", 13, 1_000),
                order("a", 1, 61_000),
                order("a", 13, 62_000),
                order("a", 13, 500_000),
                order("a", 1, 2_000));
        run(this::windows);
        broken = false;

        RetryReport report = retry(this::windows);

        assertThat(report)
                .isEqualTo(new RetryReport(2, 1, Map.of("it came too late, and event time does not go back", 1L), 0));
        assertThat(rejected().values()).extracting(Rejection::reason).containsOnly(Rejection.Reason.LATE);
        assertThat(folder.resolve("out")).isEmptyFile();
        endless = false;
        run(this::windows);
        assertThat(Files.readAllLines(folder.resolve("out"))).containsExactly("2", "1");
    }

    @Test
    void aFinishedRunTakesNothingIntoAStepThatHasGivenItsFinalResults() throws Exception {
        write(order("a", 13, 1_000), order("a", 1, 2_000));
        run(this::windows);
        broken = false;

        assertThat(retry(this::windows).notRetried().keySet())
                .singleElement()
                .asString()
                .contains("'per_minute'", "--fresh");
        assertThat(Files.readAllLines(folder.resolve("out"))).containsExactly("1");
        assertThat(rejected()).hasSize(1);
    }

    @Test
    void aStepIsFoundThoughLinesMoveButNotOnceItsNeighboursChange() throws Exception {
        write(order("a", 13, 0));
        run((p, params) -> {
            var byAccount = orders(p).keyBy(Order::account);
            byAccount.count("all");
            byAccount.map(this::checked).count("stateless");
        });
        broken = false;

        RetryReport reshaped = retry((p, params) -> {
            var byAccount = orders(p).keyBy(Order::account);
            byAccount.count("all");
            byAccount.map(this::checked).map(this::checked).count("stateless");
        });
        Dataflow reordered = (p, params) -> {
            var byAccount = orders(p).keyBy(Order::account);
            byAccount.map(this::checked).count("stateless");
            byAccount.count("all");
        };
        RetryReport mended = Retry.run(reordered, options(), Map.of(new Retry.Id(1, 1), order("a", 2, 0)));

        assertThat(reshaped.notRetried())
                .containsOnlyKeys("the pipeline no longer has the step 'orders > keyBy > [map] > stateless'");
        assertThat(mended.notRetried().keySet()).singleElement().asString().contains("other steps have taken");
        assertThat(retry(reordered).passed()).isOne();
    }

    @Test
    void textThatWasNotUtf8GoesAgainOnlyOnceItIsMended() throws Exception {
        Files.write(folder.resolve("in"), new byte[] {'c', 'a', 'f', (byte) 0xE9, '\n'});
        Dataflow words = (p, params) -> p.read("lines", FileSource.lines(folder.resolve("in")))
                .keyBy(word -> word)
                .count("words");
        run(words);

        assertThat(retry(words).notRetried().keySet())
                .singleElement()
                .asString()
                .contains("mended");
        Retry.run(words, options(), Map.of(new Retry.Id(1, 1), "café"));

        assertThat(longs("words")).containsOnly(entry("café", 1L));
    }

    @Test
    void aTimersCallStays() throws Exception {
        write(order("a", 1, 0));
        Dataflow timers = (p, params) -> orders(p)
                .withTimestampMillis(Order::time, Duration.ZERO)
                .keyBy(Order::account)
                .process("alarm", FailingTimer::new);
        run(timers);

        assertThat(retry(timers).notRetried().keySet())
                .singleElement()
                .asString()
                .contains("timer");
    }

    private void branches(Pipeline p, Parameters params) {
        var byAccount = orders(p).keyBy(Order::account);
        byAccount.count("all");
        byAccount.map(this::checked).count("stateless");
        byAccount.fold(
                "keyed",
                0L,
                (count, order) -> count + Long.signum(checked(order).amount()));
        byAccount.limit("passing", 1_000).map(this::checked).count("afterKeyed");
    }

    private void windows(Pipeline p, Parameters params) {
        orders(p)
                .map(this::checked)
                .withTimestampMillis(Order::time, Duration.ZERO)
                .keyBy(Order::account)
                .window(Windows.tumbling(MINUTE))
                .count("per_minute")
                .map(result -> result.value().toString())
                .writeTo("out", FileSink.lines(folder.resolve("out")));
    }

    private Order checked(Order order) {
        if (broken && order.amount() == 13) {
            throw new IllegalArgumentException("unlucky");
        }
        return order;
    }

    private OrderedStream<Order> orders(Pipeline p) {
        FileSource<Order> file = FileSource.jsonLines(folder.resolve("in"), Order.class);
        return p.read("orders", endless ? new Endless(file) : file);
    }

    private void run(Dataflow dataflow) throws InterruptedException {
        try (Job job = Weir.start(dataflow, options().onError(OnError.SET_ASIDE))) {
            while (endless && job.summary().recordsRead() < lines) {
                Thread.sleep(1);
            }
            if (!endless) {
                job.await();
            }
        }
    }

    private RetryReport retry(Dataflow dataflow) throws InterruptedException {
        return Retry.run(dataflow, options(), Map.of());
    }

    private Options options() {
        return Options.stateIn(folder.resolve("state")).workers(2);
    }

    private void write(String... records) throws IOException {
        lines = records.length;
        Files.write(folder.resolve("in"), List.of(records));
    }

    private static String order(String account, long amount, long time) {
        return Json.of(Order.class).write(new Order(account, amount, time));
    }

    private Map<String, Long> longs(String table) {
        try (StoredState state = StoredState.read(folder.resolve("state"))) {
            return state.values(table, DataType.STRING, DataType.LONG);
        }
    }

    private Map<Rejection.Id, Rejection> rejected() {
        try (StoredState state = StoredState.read(folder.resolve("state"))) {
            return state.values(Rejection.TABLE, DataType.of(Rejection.Id.class), DataType.of(Rejection.class));
        }
    }

    private static final class FailingTimer extends StatefulFunction<String, Order, String> {
        private final KeyTimer alarm = eventTimer("timer", (account, out) -> {
            throw new IllegalStateException("no");
        });

        @Override
        protected void onEvent(String account, Order order, Output<String> out) {
            alarm.set(order.time() + 1);
        }
    }

    /** A file after which more might come, so that a run on it does not finish. */
    private record Endless(FileSource<Order> file) implements OrderedSource<Order, FilePosition> {
        @Override
        public Optional<DataType<Order>> elementType() {
            return file.elementType();
        }

        @Override
        public DataType<FilePosition> positionType() {
            return file.positionType();
        }

        @Override
        public Optional<TextParser<Order>> textParser() {
            return file.textParser();
        }

        @Override
        public SourceReader<Order, FilePosition> open(Map<String, FilePosition> positions) throws IOException {
            SourceReader<Order, FilePosition> reader = file.open(positions);
            return new SourceReader<>() {
                @Override
                public List<String> splits() {
                    return reader.splits();
                }

                @Override
                public boolean expectsMoreSplits() {
                    return true;
                }

                @Override
                public SplitReader<Order, FilePosition> open(String split, Optional<FilePosition> position)
                        throws IOException {
                    return reader.open(split, position);
                }
            };
        }
    }
}
