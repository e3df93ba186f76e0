package dev.weir.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.Dataflow;
import dev.weir.broker.LocalBroker;
import dev.weir.flink.FlinkOptions;
import dev.weir.flink.WeirOnFlink;
import dev.weir.flink.job.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.cli.CliFrontend;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A JobManager and two TaskManagers on loopback, each a process that has none of Weir's classes or connectors. */
final class FlinkProcesses implements AutoCloseable {
    private static final Pattern NOT_FLINKS =
            Pattern.compile("weir-|kafka|postgresql|sqlite|duckdb|jackson-core-3|fastcsv");

    /** Flink's own scripts pass this. */
    private static final String OPENS = "--add-opens=java.base/java.util=ALL-UNNAMED";

    private final Path folder;
    private final int port = LocalBroker.freePort();
    private final List<JobProcess> processes = new ArrayList<>();
    final RestClusterClient<String> client;

    FlinkProcesses(Path folder) throws Exception {
        this.folder = folder;
        Map<String, String> options = options();
        Files.write(
                folder.resolve("config.yaml"),
                options.entrySet().stream()
                        .map(option -> option.getKey() + ": " + option.getValue())
                        .toList());
        client = new RestClusterClient<>(Configuration.fromMap(options), "test");
        for (Class<?> main :
                List.of(StandaloneSessionClusterEntrypoint.class, TaskManagerRunner.class, TaskManagerRunner.class)) {
            processes.add(start(main, "--configDir", folder.toString()));
        }
    }

    private Map<String, String> options() throws IOException {
        Map<String, String> options = Loopback.addresses();
        options.put("rest.port", "" + port);
        options.put("web.refresh-interval", "50ms");
        options.put("rest.retry.delay", "200ms");
        options.put("rest.retry.max-attempts", "600");
        options.put("jobmanager.rpc.port", "" + LocalBroker.freePort());
        options.put("io.tmp.dirs", folder.toString());
        options.put("cluster.registration.error-delay", "200ms");
        options.put("heartbeat.interval", "300ms");
        options.put("execution.checkpointing.interval", "200ms");
        options.put("execution.checkpointing.dir", "file:" + folder.resolve("checkpoints"));
        options.put("execution.checkpointing.savepoint-dir", "file:" + folder.resolve("savepoints"));
        options.put("taskmanager.numberOfTaskSlots", "3");
        options.put("taskmanager.load-balance.mode", "SLOTS");
        options.put("taskmanager.cpu.cores", "1");
        for (String part : List.of(
                "task.heap.size",
                "task.off-heap.size",
                "managed.size",
                "network.min",
                "network.max",
                "framework.heap.size",
                "framework.off-heap.size",
                "jvm-metaspace.size",
                "jvm-overhead.min",
                "jvm-overhead.max")) {
            options.put("taskmanager.memory." + part, "64m");
        }
        return options;
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** Flink's own command. */
    JobProcess flink(String... arguments) throws IOException {
        return start(CliFrontend.class, arguments);
    }

    void awaitTaskManagers() throws InterruptedException {
        var overview = client.getClusterOverview();
        while (!overview.isDone() || overview.join().getNumTaskManagersConnected() < 2) {
            overview = overview.isDone() ? client.getClusterOverview() : overview;
            processes.forEach(JobProcess::requireAlive);
            Thread.sleep(50);
        }
    }

    /** Submits a job with one subtask, without a process of its own. */
    JobID submit(Dataflow dataflow, String jar, String savepoint) {
        StreamExecutionEnvironment env =
                new StreamExecutionEnvironment(client.getFlinkConfiguration()).setParallelism(1);
        WeirOnFlink.addTo(env, dataflow, new FlinkOptions());
        JobGraph graph = env.getStreamGraph().getJobGraph();
        graph.addJar(new org.apache.flink.core.fs.Path("file:" + jar));
        graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint));
        return client.submitJob(graph).join();
    }

    /** Once a job has completed one, all its sinks are open. */
    void awaitCheckpoint(JobID job) throws IOException, InterruptedException {
        while (client.getJobStatus(job).join() != JobStatus.RUNNING
                || !ask("/jobs/" + job + "/checkpoints").contains("COMPLETED")) {
            requireAlive(job);
            Thread.sleep(50);
        }
    }

    void requireAlive(JobID job) {
        if (client.getJobStatus(job).join().isGloballyTerminalState()) {
            throw new AssertionError("The job has ended.", failureOf(job));
        }
    }

    /** Waits for the job's end. */
    Throwable failureOf(JobID job) {
        return client.requestJobResult(job).join().getSerializedThrowable().orElseThrow();
    }

    void killTaskManager() {
        processes.remove(processes.size() - 1).close();
    }

    /** What the REST API says at a path. */
    String ask(String path) throws IOException {
        try (InputStream answer =
                URI.create("http://" + address() + path).toURL().openStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    private JobProcess start(Class<?> main, String... arguments) throws IOException {
        return new JobProcess(
                folder,
                entry -> entry.toString().endsWith(".jar")
                        && !NOT_FLINKS.matcher(entry.getFileName().toString()).find(),
                Map.of("FLINK_CONF_DIR", folder.toString(), "JDK_JAVA_OPTIONS", OPENS),
                main,
                arguments);
    }

    @Override
    public void close() {
        client.close();
        processes.forEach(JobProcess::close);
    }
}
