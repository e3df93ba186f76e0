package dev.weir.flink.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.core.codec.Codec;
import dev.weir.core.operator.KeyOrder;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.run.Rejection;
import dev.weir.flink.Cluster;
import dev.weir.flink.stage.KeyedStage;
import dev.weir.flink.stage.SourceStage;
import dev.weir.flink.stage.StageOperator;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.store.StoredRow;
import dev.weir.testkit.Answer;
import dev.weir.testkit.RejectedRecord;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestSetup;
import dev.weir.testkit.script.RowsView;
import dev.weir.testkit.script.Seed;
import dev.weir.testkit.script.Surroundings;
import dev.weir.testkit.script.Tape;
import dev.weir.testkit.script.TypedTable;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A test's job on the cluster. A crash cancels it, and restores its last checkpoint at another parallelism.
 * That takes too long to do after every event: only the first and the sixteenth are real, and any after a failure.
 */
@SuppressWarnings("unchecked") // The test says which classes it expects.
public final class FlinkJob extends RowsView implements TestJob {
    private static final Set<Integer> REAL_CRASHES = Set.of(1, 16);
    private static final int SEEDS_PER_ROCKSDB = 8;

    private final TestSetup setup;
    private final long seed;
    private final boolean rocksDb;
    private final Surroundings world;

    private final List<Run> runs = new ArrayList<>();
    private final AtomicLong clock =
            new AtomicLong(Instant.parse("2030-01-01T00:00:00Z").toEpochMilli());
    private Run.Commit commit = new Run.Commit(null, Map.of(), 0);
    private Plan plan;
    private int crashes;
    private long commits;

    private boolean stopped;

    private FlinkJob(TestSetup setup, long seed, boolean rocksDb) {
        this.setup = setup;
        this.seed = seed;
        this.rocksDb = rocksDb;
        this.world = Surroundings.withRealLists(setup.real());
        this.plan = world.connect(setup.dataflow(), options(1));
    }

    static TestJob start(TestSetup setup, long seed) {
        return start(setup, seed, Math.floorMod(seed, SEEDS_PER_ROCKSDB) == 2);
    }

    public static TestJob start(TestSetup setup, long seed, boolean rocksDb) {
        FlinkJob job = new FlinkJob(setup, seed, rocksDb);
        Surroundings.checkNames(job.plan, setup.real());
        return job.resume();
    }

    @Override
    protected Plan plan() {
        return plan;
    }

    @Override
    public TestJob sendAll(String source, List<?> elements) {
        requireAlive();
        world.tape(source, source).append(world.checked(source, elements));
        return settle();
    }

    @Override
    public <I, R> Sender<I, R> input(Input<I, R> input) {
        throw new IllegalStateException("A pipeline with inputs is refused before it starts.");
    }

    @Override
    public TestJob advanceWatermark(String source, long millis) {
        return send(source, new Tape.Watermark(millis));
    }

    @Override
    public TestJob advanceClock(Duration time) {
        requireAlive();
        clock.addAndGet(time.toMillis());
        return settle();
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(clock.get());
    }

    @Override
    public TestJob crash() {
        if (!REAL_CRASHES.contains(++crashes) && !stopped && !run().hasFailed()) {
            return this;
        }
        run().cancel();
        return resume();
    }

    @Override
    public TestJob restartWith(Dataflow changed) {
        run().cancel();
        plan = world.connect(changed, options(1));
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
        settle();
        for (Duration wait = Duration.ofSeconds(1); !run().hasEnded(); wait = wait.multipliedBy(2)) {
            assertThat(wait).as("the job does not end").isLessThan(Duration.ofDays(10_000));
            advanceClock(wait);
        }
        return this;
    }

    @Override
    public <T> List<T> output(String sink) {
        return (List<T>) world.capture(sink).elements();
    }

    @Override
    public <T> List<T> takeOutput(String sink) {
        return world.takeOutput(sink);
    }

    @Override
    public <K, V> Map<K, V> state(String table) {
        Map<K, V> values = new LinkedHashMap<>();
        sortedRows(TypedTable.of(plan, table, TypedTable.VALUES))
                .forEach(row -> values.put((K) row.key(), (V) row.value()));
        return values;
    }

    @Override
    public List<StoredRow> rows(String table) {
        TypedTable typed = TypedTable.of(plan, table, Set.of(StateSpec.Kind.values()));
        DataType<?> keyType = keyTypeOf(typed);
        return sortedRows(typed)
                .map(row -> new StoredRow(
                        generic(keyType, row.key()),
                        row.subKey() == null ? null : generic(typed.spec().subKeyType(), row.subKey()),
                        generic(typed.spec().valueType(), row.value())))
                .toList();
    }

    private Stream<StoredRow> sortedRows(TypedTable table) {
        return stored(table.spec().table()).sorted(Comparator.comparing(StoredRow::key, KeyOrder.of(keyTypeOf(table))));
    }

    private static DataType<?> keyTypeOf(TypedTable table) {
        return table.spec().kind() == StateSpec.Kind.BROADCAST ? DataType.INT : table.keyType();
    }

    private Stream<StoredRow> stored(String table) {
        return commit.tables().getOrDefault(table, new ArrayDeque<>()).stream();
    }

    private static Object generic(DataType<?> type, Object value) {
        return Codec.of(type.schema().toDataType())
                .decode(Codec.of((DataType<Object>) type).encode(value));
    }

    @Override
    public List<RejectedRecord> rejected() {
        return stored(Rejection.TABLE)
                .sorted(Comparator.comparing(row -> (Rejection.Id) row.key()))
                .map(row -> (Rejection) row.value())
                .map(row -> new RejectedRecord(
                        row.step(),
                        RejectedRecord.Reason.valueOf(row.reason().name()),
                        row.place(),
                        row.text(),
                        row.cause()))
                .toList();
    }

    @Override
    public List<Answer> answers() {
        return List.of();
    }

    @Override
    public Summary summary() {
        long late = rejected().stream()
                .filter(row -> row.reason() == RejectedRecord.Reason.LATE)
                .count();
        return new Summary(
                status(),
                runs.size() > 1,
                Duration.ZERO,
                sum(SourceStage.class, SourceStage::recordsRead),
                sum(StageOperator.class, stage -> stage.recordsWritten()),
                rejected().size() - late,
                late,
                sum(SourceStage.class, SourceStage::outliers),
                commit.keys(),
                commits,
                OptionalDouble.empty(),
                Optional.empty());
    }

    private <T> long sum(Class<T> type, ToLongFunction<T> count) {
        return runs.stream()
                .flatMap(run -> run.all(type).stream())
                .mapToLong(count)
                .sum();
    }

    private Summary.Status status() {
        if (run().hasFailed()) {
            return Summary.Status.FAILED;
        } else if (run().hasEnded()) {
            return Summary.Status.FINISHED;
        }
        return stopped ? Summary.Status.STOPPED : Summary.Status.RUNNING;
    }

    @Override
    public void close() {
        stopped = true;
        run().cancel();
    }

    private Options options(int workers) {
        Options options = Options.stateIn(Path.of("unused")).workers(workers);
        setup.settings().accept(options);
        return options;
    }

    private TestJob resume() {
        Options options = options(2 - Math.floorMod(seed + runs.size(), 2));
        StreamExecutionEnvironment env = Cluster.environment(
                options.workers(),
                rocksDb,
                Map.of("execution.checkpointing.interval", "1 d", "execution.checkpointing.min-pause", "0 ms"));
        List<Seed> seeds = commit.path() == null ? setup.seeds() : List.of();
        stopped = false;
        runs.add(new Run(env, plan, options, clock::get, stage -> seeds.forEach(rows -> plant(rows, stage)), commit));
        return settle();
    }

    private static void plant(Seed seed, KeyedStage stage) {
        if (stage.shard().tableNames().contains(seed.table())
                && stage.shard().cursor().owns(seed.key())) {
            stage.shard().cursor().select(seed.key());
            seed.rows().forEach(stage.shard().table(seed.table())::apply);
            stage.shard().rest();
        }
    }

    private TestJob settle() {
        run().settle(done -> {
            commit = done;
            commits++;
        });
        return this;
    }

    private Run run() {
        return runs.get(runs.size() - 1);
    }

    private void requireAlive() {
        Surroundings.requireAlive(stopped && !run().hasFailed() ? Summary.Status.STOPPED : status());
    }
}
