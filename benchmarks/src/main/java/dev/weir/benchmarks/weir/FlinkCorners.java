package dev.weir.benchmarks.weir;

import dev.weir.Dataflow;
import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.flink.FlinkOptions;
import dev.weir.flink.WeirOnFlink;
import dev.weir.flink.job.Loopback;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** The corners of the typed API on Flink, with state on the heap. All jobs run on one cluster within this JVM. */
public final class FlinkCorners extends TypedCorners {
    /** Its result is exact only in an embedded run. */
    private static final String LEFT_OUT = "side-input";

    /** A job of 300 tasks takes seconds to deploy, and one of 2,400 much longer. */
    private static final String LONGEST = "keyed-150";

    /** Events cost more here, and the whole is to take minutes. */
    private static final int EMBEDDED_EVENTS_PER_EVENT = 5;

    private @Nullable MiniCluster cluster;

    @Override
    public List<Feature<Steps>> features() {
        return super.features().stream()
                .filter(feature -> !feature.name().equals(LEFT_OUT))
                .map(feature ->
                        new Feature<>(feature.name(), feature.events() / EMBEDDED_EVENTS_PER_EVENT, feature.job()))
                .toList();
    }

    @Override
    public List<Corner> corners(Feature<Steps> feature) {
        return feature.name().equals(LONGEST) ? List.of(Corner.PLAIN, Corner.TINY) : super.corners(feature);
    }

    @Override
    protected void execute(Dataflow job, Corner corner, Path folder) throws Exception {
        // Flink goes on deleting checkpoints after a job has ended, so they lie outside its folder.
        Path shared = folder.resolveSibling("cluster");
        if (cluster == null) {
            cluster = Loopback.start(Corner.MANY_WORKERS.workers(), shared, Map.of());
        }
        // Look-ups and the end of a job wait for a checkpoint, which must not be most of its time.
        StreamExecutionEnvironment env = new StreamExecutionEnvironment(Configuration.fromMap(Map.of(
                "execution.checkpointing.interval", "100ms",
                "execution.checkpointing.dir", shared.toUri().toString(),
                "restart-strategy.type", "none")));
        WeirOnFlink.addTo(env.setParallelism(corner.workers()), job, new FlinkOptions().onError(corner.onError()));
        JobID id = cluster.submitJob(env.getStreamGraph().getJobGraph()).get().getJobID();
        cluster.requestJobResult(id)
                .get(3, TimeUnit.MINUTES)
                .toJobExecutionResult(getClass().getClassLoader());
    }
}
