package dev.weir.benchmarks.weir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Job;
import dev.weir.Pipeline;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.Workloads;
import dev.weir.companion.client.Companion;
import dev.weir.companion.client.PythonProgram;
import dev.weir.engine.Weir;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.model.FlowSpec;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.FlowStream;
import dev.weir.flow.row.FlowStreams;
import dev.weir.jdbc.Database;
import dev.weir.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Times the function of {@code counter.py} in one companion, and in a plain Python loop. Argument: seconds. */
public final class PythonTrial implements Trial {
    private static final int WARM_UP_SECONDS = 3;
    private static final int POLL_MILLIS = 10;
    private static final int MAX_POLLS = 6000;
    private static final String SUM = "SELECT sum(count) FROM counts";

    private final LongCounts keys = (LongCounts) Workloads.named("count-1k").workload();
    private final PythonProgram program = new PythonProgram(interpreter(), "counter", List.of());

    static String interpreter() {
        return System.getenv().getOrDefault("WEIR_PYTHON", "python3");
    }

    /** One that is never restarted. */
    static Companion companionOf(PythonProgram program) {
        return new Companion(new Companion.Settings(program, Companion.Settings.DEFAULT_TIMEOUT, 0, List.of()));
    }

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        int seconds = Integer.parseInt(arguments.get(0));
        double companion = companionRate(folder, seconds);
        double loop = loopRate(seconds);
        return Map.of(
                "events_per_second",
                Math.round(companion),
                "loop_calls_per_second",
                Math.round(loop),
                "events_over_loop",
                Trial.rounded(companion / loop));
    }

    private double loopRate(int seconds) throws IOException {
        ProcessBuilder command = program.command().redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("LOOP_SECONDS", Integer.toString(seconds));
        return Double.parseDouble(new String(command.start().getInputStream().readAllBytes(), UTF_8));
    }

    /** The time runs from one delivery to another, as in the other workloads. */
    private double companionRate(Path folder, int seconds) throws Exception {
        String url = "jdbc:sqlite:" + folder.resolve("counts.db");
        Rig rig = Rig.install(keys);
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE counts (key bigint PRIMARY KEY, count bigint)");
            try (Job job = Weir.start(
                    (p, params) -> define(p, url), WeirRunner.options(folder).workers(1))) {
                TimeUnit.SECONDS.sleep(WARM_UP_SECONDS);
                long first = awaitDelivery(sql);
                long start = System.nanoTime();
                TimeUnit.SECONDS.sleep(seconds);
                double rate = (awaitDelivery(sql) - first) * 1e9 / (System.nanoTime() - start);
                long end = rig.feed().end();
                job.await();
                ExternalTrial.verify(sql, SUM, end);
                return rate;
            }
        }
    }

    /** Returns how many events the table holds, as soon as that changes. */
    private static long awaitDelivery(Statement sql) throws SQLException, InterruptedException {
        long before = eventsIn(sql);
        for (int poll = 0; poll < MAX_POLLS; poll++) {
            TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
            long events = eventsIn(sql);
            if (events != before) {
                return events;
            }
        }
        throw new IllegalStateException("No more counts reach the table.");
    }

    private static long eventsIn(Statement sql) throws SQLException {
        try (ResultSet total = sql.executeQuery(SUM)) {
            total.next();
            return total.getLong(1);
        }
    }

    private void define(Pipeline p, String url) {
        FlowStream<?> events = FlowStreams.raw("events", FlowJob.numbers("key"));
        RowType type = events.getSchema().rowType();
        FlowSpec flow = new FlowSpec().stream(events);
        flow.computation("reader")
                .source(
                        FlowStreams.raw("feed", events.getSchema()),
                        pipeline -> pipeline.read("events", new FeedSource<>(type, index -> type.row(keys.key(index)))))
                .outputs("events");
        flow.computation("counter")
                .groupBy(GroupBy.NOTHING.computed("hash", "farm_hash(key)").column("key", ColumnType.INT64))
                .inputs("events")
                .externalState("/counts", Database.at(url).table("counts"), FlowJob.numbers("count"))
                .function(companionOf(program));
        flow.addTo(p);
    }
}
