package dev.weir.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Options;
import dev.weir.cli.Flink;
import dev.weir.cli.Program;
import dev.weir.engine.Weir;
import dev.weir.spec.Spec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A spec of each form gives on Flink what it gives embedded. */
@Timeout(120)
class SpecsOnFlinkTest {
    private static final Path EXAMPLES = Path.of("..", "..", "examples", "src");

    @TempDir
    Path folder;

    /** All of these have timers. */
    @ParameterizedTest
    @CsvSource({"top-words.yaml, sentences.jsonl", "wait-click-join.yson, hits.jsonl", "url-downloader.yson, urls.jsonl"
    })
    void anExampleRunsUnchanged(String file, String sample) throws Exception {
        Spec spec = Spec.read(EXAMPLES.resolve("specs").resolve(file));
        try (var job = Weir.start(spec, options("embedded", file, sample))) {
            job.await();
        }

        runOnFlink(spec, options("flink", file, sample));

        assertThat(Files.readAllLines(folder.resolve("flink.jsonl")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("embedded.jsonl")));
    }

    @Test
    void aPythonCompanionRunsBesideEachSubtask() throws Exception {
        Path spec = Files.copy(EXAMPLES.resolve("specs/shuffle-python.yson"), folder.resolve("spec.yson"));
        Files.copy(EXAMPLES.resolve("python/shuffle_python.py"), folder.resolve("shuffle_python.py"));
        Path input = EXAMPLES.resolve("samples/shuffle.jsonl").toAbsolutePath();
        String db = "jdbc:sqlite:" + folder.resolve("shuffle.db");

        runOnFlink(
                Spec.read(spec),
                Options.stateIn(folder.resolve("state"))
                        .workers(2)
                        .parameter("input", input.toString())
                        .parameter("db", db)
                        .parameter("python", System.getenv().getOrDefault("WEIR_TEST_PYTHON", "python3")));

        try (Connection connection = DriverManager.getConnection(db);
                ResultSet row = connection
                        .createStatement()
                        .executeQuery("SELECT count(*), min(count), max(count) FROM shuffle_state")) {
            row.next();
            assertThat(List.of(row.getInt(1), row.getInt(2), row.getInt(3)))
                    .containsExactly(Files.readAllLines(input).size(), 4, 4);
        }
    }

    private static void runOnFlink(Spec spec, Options options) throws Exception {
        Map<String, String> often = Map.of("execution.checkpointing.interval", "50ms");
        try (Flink.Run run = Flink.find()
                .start(
                        new Program("test", spec, List.of(), spec.compiledClasses()),
                        new Flink.Launch(Flink.LOCAL, options, Optional.empty(), often),
                        message -> {})) {
            run.await();
        }
    }

    private Options options(String runner, String file, String sample) {
        String input =
                EXAMPLES.resolve("samples").resolve(sample).toAbsolutePath().toString();
        Options options = Options.stateIn(folder.resolve(runner))
                .workers(2)
                .parameter("output", folder.resolve(runner + ".jsonl").toString());
        return file.startsWith("wait")
                ? options.parameter("hits", input)
                        .parameter("actions", input)
                        .parameter("db", folder.resolve(runner + ".db").toString())
                : options.parameter("input", input);
    }
}
