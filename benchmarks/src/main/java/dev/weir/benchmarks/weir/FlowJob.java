package dev.weir.benchmarks.weir;

import static java.util.Objects.requireNonNull;

import dev.weir.Dataflow;
import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.engine.Weir;
import dev.weir.flow.batch.TimerStream;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.model.ComputationSpec;
import dev.weir.flow.model.FlowSpec;
import dev.weir.flow.row.ColumnSchema;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.FlowStreams;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.service.DynamicSpec;
import dev.weir.flow.step.WatermarkStrategy;
import dev.weir.jdbc.Database;
import dev.weir.state.TimeDomain;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.RecordType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline of row functions for one corner. Each computation writes the stream of its own name. Rows have a key, a
 * time and a count, and the counts of the last stream add up to the number of events.
 */
final class FlowJob {
    static final String READER = "reader";

    private final FlowSpec flow = new FlowSpec();
    private final Corner corner;
    private final long events;
    private final Path folder;
    private final String url;
    private final Function<String, ProcessFunction> functions;
    private final ColumnType keyType;
    private TableSchema schema;
    private final List<String> streams = new ArrayList<>();
    private @Nullable Class<?> payloadClass;
    private boolean writesTable;

    /** Adds a feature's computations. */
    interface Steps {
        void addTo(FlowJob job) throws SQLException;
    }

    /** @param functions gives each computation's, by its id */
    FlowJob(Corner corner, long events, Path folder, Function<String, ProcessFunction> functions) {
        this.corner = corner;
        this.events = events;
        this.folder = folder;
        this.url = "jdbc:sqlite:" + folder.resolve("counts.db");
        this.functions = functions;
        this.keyType = corner == Corner.LONG_KEYS ? ColumnType.STRING : ColumnType.INT64;
        this.schema = schemaWith(0);
    }

    /** The feed as records of any type whose fields are a key, a time, and numbers. Those are all 1. */
    static <T> FeedSource<T> feed(RecordType<T> type, Corner corner) {
        int width = type.fields().size();
        return new FeedSource<>(type, index -> {
            Object[] fields = new Object[width];
            Arrays.fill(fields, 1L);
            fields[0] = corner.key(index);
            fields[1] = Corner.time(index);
            return type.create(fields);
        });
    }

    private TableSchema schemaWith(int moreColumns) {
        TableSchema.Builder columns = TableSchema.builder()
                .addValue("key", keyType)
                .addValue("time", ColumnType.INT64)
                .addValue("count", ColumnType.INT64);
        IntStream.range(0, moreColumns).forEach(column -> columns.addValue("column_" + column, ColumnType.INT64));
        return columns.build();
    }

    /** Call it first. */
    FlowJob widenedBy(int columns) {
        schema = schemaWith(columns);
        return this;
    }

    FlowJob typed() {
        payloadClass = keyType == ColumnType.STRING ? RowFunctions.TextEvent.class : RowFunctions.Event.class;
        return this;
    }

    /** The source, with a function unless its id is {@link #READER}. */
    ComputationSpec source(String id) {
        ComputationSpec source = writerOf(id)
                .source(FlowStreams.raw("feed", schema), p -> p.read("events", feed(schema.rowType(), corner)))
                .watermarks(new WatermarkStrategy(
                        "time",
                        WatermarkStrategy.Format.MILLISECONDS,
                        false,
                        WatermarkPolicy.delayedBy(Corner.DISORDER.multipliedBy(2))));
        return id.equals(READER) ? source : source.function(functions.apply(id));
    }

    /** A computation by key, behind the last one. */
    ComputationSpec then(String id) {
        if (streams.isEmpty()) {
            source(READER);
        }
        String input = lastStream();
        return writerOf(id).inputs(input).groupBy(key()).function(functions.apply(id));
    }

    /** One that counts in a state, and gives its counts when its keys are visited at the end. */
    ComputationSpec counter(String id, @Nullable TableSchema columns) {
        return then(id).internalState("count", columns)
                .visitor("sweep", Duration.ofDays(1))
                .dependency(id, "sweep");
    }

    ComputationSpec timers(String id) {
        return then(id).timers(new TimerStream("later", TimeDomain.EVENT_TIME, false, Duration.ZERO));
    }

    /** Each event goes from {@code loop} to {@code relay_back}, and comes back before it leaves. */
    void loop() {
        then("loop")
                .inputs("relay_back")
                .outputs("asked")
                .dependency("asked", READER)
                .dependency("loop", "relay_back");
        flow.computation("relay_back")
                .inputs("asked")
                .groupBy(key())
                .function(functions.apply("relay_back"))
                .outputs("relay_back");
        streams.addAll(0, List.of("asked", "relay_back"));
    }

    void throttled(String id) {
        flow.dynamic(DynamicSpec.Kind.THROTTLERS, "bytes", Map.of());
        then(id).throttler("bytes", true);
    }

    void external(String id) {
        writesTable = true;
        then(id).externalState("/counts", Database.at(url).table("counts").createIfMissing(), numbers("count"));
    }

    /** One that reads a table in which each key has the count 1. */
    void joiner(String id) throws SQLException {
        try (Connection database = DriverManager.getConnection(url);
                Statement sql = database.createStatement()) {
            database.setAutoCommit(false);
            sql.execute("CREATE TABLE counts (key " + (keyType == ColumnType.STRING ? "text" : "bigint")
                    + " PRIMARY KEY, count bigint)");
            try (PreparedStatement insert = database.prepareStatement("INSERT INTO counts VALUES (?, 1)")) {
                for (Object key : LongStream.range(0, events)
                        .mapToObj(corner::key)
                        .distinct()
                        .toList()) {
                    insert.setObject(1, key);
                    insert.execute();
                }
            }
            database.commit();
        }
        then(id).externalJoiner("/counts", Database.at(url).table("counts"), numbers("count"), Duration.ofSeconds(1));
    }

    GroupBy key() {
        return GroupBy.NOTHING.computed("hash", "farm_hash(key)").column("key", keyType);
    }

    static TableSchema numbers(String... columns) {
        return new TableSchema(Stream.of(columns)
                .map(name -> new ColumnSchema(name, ColumnType.INT64))
                .toList());
    }

    private ComputationSpec writerOf(String id) {
        streams.add(id);
        return flow.computation(id).outputs(id);
    }

    private String lastStream() {
        return streams.get(streams.size() - 1);
    }

    /** Adds the steps, runs the job, and checks its results and the table that it wrote. */
    Cost run(Steps steps) throws Exception {
        steps.addTo(this);
        streams.forEach(id -> flow.stream(
                payloadClass == null
                        ? FlowStreams.raw(id, schema)
                        : FlowStreams.typed(id, payloadClass).withSchema(schema)));
        Dataflow job =
                (p, params) -> requireNonNull(flow.addTo(p).get(lastStream())).writeTo("sum", new RowSum());
        Cost cost = Cost.onRig(events, () -> Weir.run(job, corner.adjust(WeirRunner.options(folder))));
        if (writesTable) {
            try (Connection database = DriverManager.getConnection(url);
                    Statement sql = database.createStatement()) {
                ExternalTrial.verify(sql, "SELECT sum(count) FROM counts", events);
            }
        }
        return cost;
    }
}
