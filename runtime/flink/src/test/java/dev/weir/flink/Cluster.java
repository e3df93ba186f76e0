package dev.weir.flink;

import dev.weir.error.WeirException;
import dev.weir.flink.job.Loopback;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/** One real cluster within this JVM, for all tests. It listens on loopback only. */
public final class Cluster {

    private static final Path FOLDER =
            Path.of("target", "cluster-" + ProcessHandle.current().pid()).toAbsolutePath();
    private static final MiniCluster SHARED = Loopback.start(24, FOLDER, Map.of());

    private Cluster() {}

    public static MiniCluster shared() {
        return SHARED;
    }

    /** An environment whose job does not restart by itself, and keeps its checkpoints. */
    public static StreamExecutionEnvironment environment(int parallelism, boolean rocksDb, Map<String, String> more) {
        Map<String, String> options = new HashMap<>();
        options.put("parallelism.default", "" + parallelism);
        options.put("pipeline.max-parallelism", "12");
        options.put("state.backend.type", rocksDb ? "rocksdb" : "hashmap");
        options.put("restart-strategy.type", "none");
        options.put(
                "execution.checkpointing.dir",
                FOLDER.resolve("checkpoints").toUri().toString());
        options.put("execution.checkpointing.create-subdir", "true");
        options.put("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
        options.putAll(more);
        return new StreamExecutionEnvironment(Configuration.fromMap(options));
    }

    /** @param checkpoint the path to restore from, if any */
    public static JobID submit(StreamExecutionEnvironment env, @Nullable String checkpoint) {
        JobGraph graph = env.getStreamGraph().getJobGraph();
        if (checkpoint != null) {
            graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(checkpoint, true));
        }
        return SHARED.submitJob(graph).join().getJobID();
    }

    /** What a job failed of: Weir's own exception, if there is one. */
    public static RuntimeException causeOf(org.apache.flink.runtime.jobmaster.JobResult result) {
        ClassLoader loader = Cluster.class.getClassLoader();
        Throwable failure = result.getSerializedThrowable().orElseThrow().deserializeError(loader);
        for (Throwable link = failure; link != null; link = link.getCause()) {
            if (SerializedThrowable.get(link, loader) instanceof WeirException own) {
                return own;
            }
        }
        return new IllegalStateException(failure);
    }
}
