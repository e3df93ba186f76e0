package dev.weir.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.cli.Main;
import dev.weir.connector.Extent;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** From Kafka through state in PostgreSQL to Kafka, on a Flink cluster of separate processes. */
@Timeout(300)
class FlinkClusterTest {
    private static final String SOURCE = "src/test/java/dev/weir/checks/TallyJob.java";

    @TempDir
    Path folder;

    @Test
    void everyEventCountsOnceThoughTheJobIsMovedDoubledKilledAndRescaled(@TempDir Path data) throws Exception {
        String jar = folder.resolve("tally.jar").toString();
        try (FlinkProcesses cluster = new FlinkProcesses(folder);
                JobProcess packing = weir("package", SOURCE, "--output", jar);
                Servers servers = Servers.start(data);
                Rounds rounds = new Rounds(servers)) {
            String kafka = "kafka=" + servers.broker().servers();
            String db = "db=" + servers.postgres().url();
            Dataflow tally =
                    Tally.between(servers.broker().servers(), servers.postgres().url(), "tally");
            rounds.produce();
            String moved = runEmbeddedAndLeave(tally);
            packing.success();
            cluster.awaitTaskManagers();

            JobID stale = cluster.submit(tally, jar, moved);
            cluster.awaitCheckpoint(stale);
            try (JobProcess submitting = cluster.flink(
                    "run", "--detached", "--parallelism", "2", "--fromSavepoint", moved, jar, kafka, db)) {
                submitting.success();
            }
            JobID job = cluster.client.listJobs().get().stream()
                    .map(JobStatusMessage::getJobId)
                    .filter(id -> !id.equals(stale))
                    .findAny()
                    .orElseThrow();
            cluster.awaitCheckpoint(job);
            rounds.produce();
            rounds.awaitExactOutput(() -> cluster.requireAlive(job));
            assertThat(ExceptionUtils.stringifyException(cluster.failureOf(stale)))
                    .containsAnyOf("fenced out", "second process has taken over");

            rounds.produce();
            cluster.killTaskManager();
            rounds.produce();
            rounds.awaitExactOutput(() -> cluster.requireAlive(job));
            assertThat(cluster.ask("/jobs/" + job + "/checkpoints")).containsPattern("\"restored\":[2-9]");

            rounds.produce();
            String savepoint = cluster.client
                    .stopWithSavepoint(job, false, null, SavepointFormatType.CANONICAL)
                    .get();
            rounds.produce();
            try (JobProcess wider = weir(
                    "run",
                    SOURCE,
                    kafka,
                    db,
                    "--follow",
                    "--flink",
                    cluster.address(),
                    "--workers",
                    "3",
                    "--from-savepoint",
                    savepoint)) {
                rounds.awaitExactOutput(wider::requireAlive);
                rounds.awaitExactTable();
                assertThat(cluster.ask("/overview")).contains("\"slots-total\":3", "\"slots-available\":0");
                wider.terminate();
                assertThat(wider.success()).contains("Resumed and stopped", "Resume it with --from-savepoint file:");
            }
        }
    }

    /** Returns the savepoint that it makes of the run's folder. */
    private String runEmbeddedAndLeave(Dataflow tally) throws Exception {
        Path state = folder.resolve("state");
        String savepoint = folder.resolve("moved").toString();
        Weir.run(tally, Options.stateIn(state).extent(Extent.UNTIL_CAUGHT_UP));
        try (JobProcess moving = weir("state", "to-savepoint", savepoint, "--state", state.toString())) {
            moving.success();
        }
        return savepoint;
    }

    /** The command knows the pipeline only as source, and has only Flink's RocksDB. */
    private JobProcess weir(String... arguments) throws IOException {
        return new JobProcess(
                folder,
                entry -> Files.exists(entry)
                        && !Files.exists(entry.resolve("dev/weir/checks"))
                        && !entry.getFileName().toString().startsWith("rocksdbjni"),
                Map.of(),
                Main.class,
                arguments);
    }
}
