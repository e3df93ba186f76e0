package dev.weir.companion.client;

import dev.weir.flow.batch.Batch;
import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.batch.TimerStream;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.FlowStreams;
import dev.weir.flow.row.PayloadBuilder;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.service.ResourceSpec;
import dev.weir.state.TimeDomain;
import dev.weir.type.Row;
import dev.weir.yson.YTreeNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The probes' programs, their computation and its batches. */
final class Probes {
    static final Program PYTHON = python("probe");
    static final Program JAVA = java(Probe.class.getName());

    static final GroupBy KEY =
            GroupBy.NOTHING.computed("hash", "farm_hash(key)").column("key", ColumnType.STRING);
    static final TableSchema COUNTS =
            TableSchema.builder().addValue("count", ColumnType.INT64).build();
    static final TableSchema CELLS = TableSchema.builder()
            .addValue("text", ColumnType.STRING)
            .addValue("signed", ColumnType.INT64)
            .addValue("unsigned", ColumnType.UINT64)
            .addValue("real", ColumnType.DOUBLE)
            .addValue("flag", ColumnType.BOOLEAN)
            .addValue("tree", ColumnType.ANY)
            .build();
    static final int TIMER = 1;
    static final int VISIT = 2;

    private Probes() {}

    static String interpreter() {
        return System.getenv().getOrDefault("WEIR_TEST_PYTHON", "python3");
    }

    static Program python(String module) {
        return new PythonProgram(interpreter(), module, List.of());
    }

    static Program java(String mainClass) {
        return new JavaProgram(
                null,
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                List.of(System.getProperty("java.class.path")),
                mainClass);
    }

    static Companion companion(Program program) {
        return companion(program, Duration.ofMinutes(1));
    }

    static Companion companion(Program program, Duration timeout) {
        ResourceSpec greeting =
                new ResourceSpec("greeting", new Probe(), Map.of("word", YTreeNode.of("hello")), Map.of());
        return new Companion(new Companion.Settings(program, timeout, 2, List.of(greeting)));
    }

    /** @param mark a file by which a probe can tell that an earlier one was there */
    static Signature signature(String id, Path mark) {
        return new Signature(
                id,
                false,
                KEY,
                List.of(FlowStreams.raw("in", CELLS)),
                List.of(new TimerStream("later", TimeDomain.EVENT_TIME)),
                List.of("sweep"),
                List.of(FlowStreams.raw("out", CELLS)),
                Map.of("out", Set.of("in", "later", "sweep"), "later", Set.of("in")),
                List.of(
                        new DeclaredState("/counts", DeclaredState.Kind.EXTERNAL, COUNTS),
                        new DeclaredState("last", DeclaredState.Kind.INTERNAL, null)),
                Map.of("mark", YTreeNode.of(mark.toString())),
                Map.of("greeter", "greeting"));
    }

    static Row text(Object text) {
        return new PayloadBuilder(CELLS).set("text", text).finish().getRow();
    }

    /** Messages of one key, whose count is 10 so far. */
    static Batch batch(Signature signature, Row... rows) {
        Batch batch = new Batch(signature);
        batch.begin(100, 200, Map.of("wait", YTreeNode.of(5)));
        int key = batch.addKey("k", state -> state == 0 ? COUNTS.rowType().row(10L) : null);
        for (Row row : rows) {
            batch.add(0, key, row, 90, 0);
        }
        return batch;
    }

    static List<Row> rowsOf(Batch batch) {
        return batch.outputs().stream().map(Batch.Output::row).toList();
    }
}
