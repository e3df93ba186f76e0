package dev.weir.spec.flow;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Int64Value;
import dev.weir.flow.application.FlowApplication;
import dev.weir.flow.computation.Computation;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.context.PipelineContext;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.state.ExternalStateAccessor;
import dev.weir.flow.state.StateAccessor;
import dev.weir.flow.state.StateDescriptors;
import dev.weir.spec.Spec;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestRunner;
import dev.weir.testkit.TestSetup;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joiners, tables of bytes and throttlers, around one small spec. */
class FlowTablesTest {
    private static final RowType ROW = TableSchema.builder()
            .addValue("key", ColumnType.UINT64)
            .addValue("name", ColumnType.STRING)
            .build()
            .rowType();

    private static final String JOINER = "external_state_joiners = {\"/names\" = {parameters = {path = \"//names\"}}}";

    @TempDir
    Path folder;

    static final class Loader implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
            ExternalStateAccessor names = ctx.getState(StateDescriptors.external("/names"), message);
            String name = requireNonNull(message.get("name", String.class));
            names.set(names.getOrDefault().toBuilder()
                    .set("name", name.trim().toLowerCase(Locale.ROOT))
                    .finish());
        }
    }

    static final class Joiner implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
            String name = ctx.getState(StateDescriptors.externalReadOnly("/names"), message)
                    .getOrDefault()
                    .get("name", String.class);
            output.addMessage(
                    ctx.createMessageBuilder("join_out").set("name", name).finish());
        }
    }

    static final class Summer implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector output, RuntimeContext ctx) {
            StateAccessor<Int64Value> sum =
                    ctx.getState(StateDescriptors.externalProto("/sums", Int64Value.class), message);
            sum.set(Int64Value.of(sum.getOrDefault().getValue() + 200));
        }
    }

    /** Each computation reads a source {@code <id>_reader_in} of its own, and writes to the sink {@code <id>_out}. */
    private String spec(String dynamic, String... idsAndSettings) {
        StringBuilder streams = new StringBuilder();
        StringBuilder computations = new StringBuilder();
        for (int index = 0; index < idsAndSettings.length; index += 2) {
            streams.append("@_in = {schema = #}; @_out = {schema = #};"
                    .replace("@", idsAndSettings[index])
                    .replace("#", "[{name = key; type = uint64}; {name = name; type = string}]"));
            computations.append("""
                    @_reader = {computation_class_name = TSwiftPassthroughOrderedSourceComputation; output_stream_ids = [@_in];
                        source_streams = {in = {source_class_name = TQueueSource; parameters = {queue_path = "${dir}/in.jsonl"}}}};
                    @ = {computation_class_name = TTransformCompanionComputation; input_stream_ids = [@_in]; output_stream_ids = [@_out];
                        group_by_schema = [{name = hash; type = uint64; expression = "farm_hash(key)"}; {name = key; type = uint64}];
                        sinks = {out = {sink_class_name = TSyncQueueSink; input_stream_ids = [@_out]; parameters = {queue_path = "${dir}/@.jsonl"}}};
                        #};
                    """.replace("@", idsAndSettings[index]).replace("#", idsAndSettings[index + 1]));
        }
        return "{database = \"%s\"; dynamic_spec = {%s}; spec = {streams = {%s}; computations = {%s}}}"
                .formatted(url(), dynamic, streams, computations);
    }

    private static String calling(Class<?> function, String settings) {
        return "parameters = {function_class = \"" + function.getName() + "\"}; " + settings;
    }

    private String url() {
        return "jdbc:sqlite:" + folder.resolve("state.db");
    }

    private TestSetup setup(String spec) {
        return TestSetup.of(Spec.parse("a.yson", spec)).options(options -> options.parameter("dir", "unused"));
    }

    private static List<String> names(TestJob job) {
        return job.<Row>output("join_out").stream()
                .map(row -> String.valueOf(row.get("name")))
                .toList();
    }

    private void createNames() throws Exception {
        FlowExamplesTest.query(url(), "CREATE TABLE names (key INTEGER PRIMARY KEY, name TEXT)");
        FlowExamplesTest.query(url(), "INSERT INTO names VALUES (1, 'alice-v1')");
    }

    @Test
    void aJoinerSeesTheTableThatHasReplacedItsOwn() throws Exception {
        createNames();
        try (TestJob job = TestRunner.simulated().start(setup(spec("", "join", calling(Joiner.class, JOINER))))) {
            job.send("join_reader_in", ROW.row(1L, null), ROW.row(2L, null));
            FlowExamplesTest.query(url(), "ALTER TABLE names RENAME TO old_names");
            createNames();
            FlowExamplesTest.query(url(), "UPDATE names SET name = 'alice-v2'");
            job.advanceClock(Duration.ofSeconds(2)).send("join_reader_in", ROW.row(1L, null));

            assertThat(names(job)).containsExactlyInAnyOrder("alice-v1", "null", "alice-v2");
        }
    }

    private String loadingAndJoining(String managersPath, String joinersPath) {
        String manager = "external_state_managers = {\"/names\" = {parameters = {path = " + managersPath
                + "; schema = [{name = name; type = string}]}}}";
        String joiner = JOINER.replace("\"//names\"", joinersPath);
        return spec("", "join", calling(Joiner.class, joiner), "load", calling(Loader.class, manager));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "//names"            | "//names"
            "<cluster=a>//names" | <cluster=a>"//names"
            "<cluster=a>//names" | "<cluster=b>//names"; table = names
            """)
    void aJoinerReadsWhatAnotherComputationHasLoaded(String managersPath, String joinersPath) {
        String spec = loadingAndJoining(managersPath, joinersPath);
        try (TestJob job = TestRunner.simulated().start(setup(spec).keepReal("weir_external"))) {
            job.send("load_reader_in", ROW.row(-1L, "  Alice ")).crash().send("join_reader_in", ROW.row(-1L, null));

            assertThat(names(job)).containsExactly("alice");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "//names"            | "//Names"            | differ only in case
            "<cluster=a>//names" | "<cluster=b>//names" | differ only in their cluster
            "//names"            | <cluster=b>"//names" | differ only in their cluster
            """)
    void aJoinerIsRefusedTheTableOfAnotherPath(String managersPath, String joinersPath, String said) throws Exception {
        createNames();
        String spec = loadingAndJoining(managersPath, joinersPath);

        assertThatThrownBy(() -> TestRunner.simulated().start(setup(spec))).hasMessageContaining(said);
    }

    @Test
    void pathsThatSqliteCannotTellApartAreRefused() {
        String manager = calling(
                Loader.class,
                "external_state_managers = {\"/names\" = {parameters = {path = \"%s\";"
                        + " schema = [{name = name; type = string}]}}}");
        String spec = spec("", "one", manager.formatted("//a/names"), "two", manager.formatted("//a/Names"));

        assertThatThrownBy(() -> TestRunner.simulated().start(setup(spec)))
                .hasMessageContaining("Two states live in the table a/Names");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "schema = [{name = sum; type = bytes}]"})
    void aProtobufStateIsKeptAsItsBytes(String schema) throws Exception {
        if (schema.isEmpty()) {
            FlowExamplesTest.query(url(), "CREATE TABLE sums (key INTEGER PRIMARY KEY, sum BLOB)");
        }
        String manager = "external_state_managers = {\"/sums\" = {parameters = {path = \"//sums\"; " + schema + "}}}";
        try (TestJob job = TestRunner.simulated()
                .start(setup(spec("", "sum", calling(Summer.class, manager))).keepReal("weir_external"))) {
            job.send("sum_reader_in", ROW.row(1L, null))
                    .crash()
                    .send("sum_reader_in", ROW.row(1L, null))
                    .end();
        }

        assertThat(FlowExamplesTest.query(url(), "SELECT hex(sum) FROM sums")).containsExactly("089003");
    }

    @Test
    void aThrottlerOfBytesCountsUtf8() throws Exception {
        createNames();
        String dynamic =
                "throttlers = {slow = {limit = 20}}; computations = {join = {input_bytes_throttler_id = slow}}";
        try (TestJob job = TestRunner.simulated().start(setup(spec(dynamic, "join", calling(Joiner.class, JOINER))))) {
            Row twentyBytes = ROW.row(1L, "яяяяяя");
            job.send("join_reader_in", twentyBytes, twentyBytes, twentyBytes);

            assertThat(names(job.advanceClock(Duration.ofMillis(900)))).hasSize(1);
            assertThat(names(job.advanceClock(Duration.ofMillis(300)))).hasSize(2);
            assertThat(names(job.crash().advanceClock(Duration.ofSeconds(2)))).hasSize(3);
        }
    }

    @Test
    void anApplicationLaunchesItsOwnJob() throws Exception {
        createNames();
        Files.writeString(folder.resolve("in.jsonl"), "{\"key\":1}\n");
        Path spec = Files.writeString(folder.resolve("a.yson"), spec("", "join", JOINER));

        FlowApplication.run(
                new String[] {
                    spec.toString(), "--state", folder.resolve("state").toString(), "dir=" + folder
                },
                new PipelineContext()
                        .registerComputation(Computation.builder()
                                .setComputationId("join")
                                .setProcessFunction(new Joiner())
                                .build()));

        assertThat(folder.resolve("join.jsonl")).content().contains("\"name\":\"alice-v1\"");
    }
}
