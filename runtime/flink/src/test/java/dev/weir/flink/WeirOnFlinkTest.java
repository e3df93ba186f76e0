package dev.weir.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.files.FileSink;
import dev.weir.files.FileSource;
import dev.weir.flink.sink.RejectedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs as users submit them: serialized, on real files, with periodic checkpoints, and ending by themselves. */
class WeirOnFlinkTest {
    @TempDir
    Path folder;

    private static void run(Dataflow dataflow, int parallelism, boolean rocksDb) throws Exception {
        StreamExecutionEnvironment env = Cluster.environment(parallelism, rocksDb, Map.of());
        WeirOnFlink.addTo(env, dataflow, new FlinkOptions());
        Cluster.shared()
                .requestJobResult(Cluster.submit(env, null))
                .get()
                .toJobExecutionResult(WeirOnFlinkTest.class.getClassLoader());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(60)
    void wordsAreCountedFromFileToFile(boolean rocksDb) throws Exception {
        Path input = Files.write(folder.resolve("in.txt"), Collections.nCopies(10_000, "to be or not to be"));
        Path output = folder.resolve("out.txt");

        run(
                (p, params) -> p.read("lines", FileSource.lines(input))
                        .flatMap(line -> List.of(line.split(" ")))
                        .keyBy((String word) -> word)
                        .count("counts")
                        .atEnd()
                        .entries()
                        .map(entry -> entry.key() + " " + entry.value())
                        .writeTo("out", FileSink.lines(output)),
                3,
                rocksDb);

        assertThat(Files.readAllLines(output))
                .containsExactlyInAnyOrder("to 20000", "be 20000", "or 10000", "not 10000");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(60)
    void rejectedRecordsOutlastAJobThatFinishes(boolean hasCheckpointFolder) throws Exception {
        Path input = Files.write(folder.resolve("in.txt"), List.of("1", "two", "3", "four"));
        Path checkpoints =
                hasCheckpointFolder ? folder.resolve("checkpoints") : Path.of(System.getProperty("java.io.tmpdir"));
        StreamExecutionEnvironment env = hasCheckpointFolder
                ? Cluster.environment(2, true, Map.of("execution.checkpointing.dir", "file:" + checkpoints))
                : new StreamExecutionEnvironment().setParallelism(2);
        env.enableCheckpointing(20);
        WeirOnFlink.addTo(
                env,
                (p, params) -> p.read("lines", FileSource.lines(input))
                        .keyBy(line -> line.length())
                        .fold("sums", 0L, (sum, line) -> sum + Long.parseLong(line)),
                new FlinkOptions().onError(OnError.SET_ASIDE));

        var result = Cluster.shared()
                .requestJobResult(Cluster.submit(env, null))
                .get()
                .toJobExecutionResult(getClass().getClassLoader());

        Path file = checkpoints.resolve("weir_rejected-" + result.getJobID() + ".jsonl");
        assertThat(RejectedFile.namedIn(result.getAllAccumulatorResults())).contains("file:" + file);
        assertThat(Files.readAllLines(file))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("\"text\":\"two\"", "in.txt:2", "FAILED"),
                        line -> assertThat(line).contains("\"text\":\"four\"", "in.txt:4", "NumberFormatException"));
        Files.delete(file);
    }

    @Test
    @Timeout(60)
    void aBadRecordIsNamedByALaterStepAndNotTriedAgain() throws Exception {
        Path input = Files.write(folder.resolve("in.txt"), List.of("1", "2", "three", "4", "5"));
        Dataflow sums = (p, params) -> p.read("lines", FileSource.lines(input))
                .keyBy(line -> line.length())
                .fold("sums", 0L, (sum, line) -> sum + Long.parseLong(line));
        StreamExecutionEnvironment env =
                Cluster.environment(2, false, Map.of("restart-strategy.type", "exponential-delay"));
        WeirOnFlink.addTo(env, sums, new FlinkOptions());

        assertThat(Cluster.causeOf(Cluster.shared()
                        .requestJobResult(Cluster.submit(env, null))
                        .get()))
                .hasMessageContainingAll("'sums'", "in.txt:3", "three");
    }
}
