package dev.weir.flink.job;

import dev.weir.error.WeirException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobEdge;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** Starts a cluster within this process. It listens on loopback only. */
public final class Loopback {
    private static final List<String> ADDRESS_OPTIONS = List.of(
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "rest.address",
            "rest.bind-address",
            "taskmanager.host",
            "taskmanager.bind-host");

    private static final long LEAST_NETWORK_BYTES = 256 << 20;

    /** Beside the one buffer that each sender needs for each receiver, each of them gets about so many. */
    private static final int SPARE_BUFFERS = 4;

    private Loopback() {}

    /** Flink's options that keep a process's servers on loopback. */
    public static Map<String, String> addresses() {
        Map<String, String> options = new HashMap<>();
        ADDRESS_OPTIONS.forEach(option -> options.put(option, "127.0.0.1"));
        return options;
    }

    /** A cluster with room for one job. */
    public static MiniCluster startFor(JobGraph job, Path scratch, Map<String, String> more) {
        Map<String, String> options = new HashMap<>(network(networkBytesFor(job, Configuration.fromMap(more))));
        options.putAll(more);
        return start(job.getMaximumParallelism(), scratch, options);
    }

    /** It grows with the square of the parallelism. */
    static long networkBytesFor(JobGraph job, Configuration options) {
        long buffers = 0;
        for (JobVertex receiver : job.getVertices()) {
            for (JobEdge edge : receiver.getInputs()) {
                long senders = edge.getSource().getProducer().getParallelism();
                buffers += (senders + SPARE_BUFFERS) * (receiver.getParallelism() + SPARE_BUFFERS);
            }
        }
        return Math.max(
                LEAST_NETWORK_BYTES,
                buffers * options.get(TaskManagerOptions.MEMORY_SEGMENT_SIZE).getBytes());
    }

    private static Map<String, String> network(long bytes) {
        return Map.of("taskmanager.memory.network.min", bytes + "b", "taskmanager.memory.network.max", bytes + "b");
    }

    /**
     * @param scratch where Flink keeps its temporary files
     * @param more Flink's options, over those chosen here
     */
    public static MiniCluster start(int slots, Path scratch, Map<String, String> more) {
        Map<String, String> options = addresses();
        options.put("rest.bind-port", "0");
        options.put("web.submit.enable", "false");
        options.put("io.tmp.dirs", scratch.toAbsolutePath().toString());
        options.put("web.tmpdir", scratch.toAbsolutePath().toString());
        options.put("classloader.resolve-order", "parent-first");
        options.putAll(network(LEAST_NETWORK_BYTES));
        options.put("taskmanager.memory.managed.size", "2g");
        options.put("slotmanager.requirement-check.delay", "1ms");
        options.put("slotmanager.declare-need-resource.delay", "1ms");
        // Totals travel with heartbeats.
        options.put("heartbeat.interval", "200ms");
        options.putAll(more);
        try {
            Files.createDirectories(scratch);
            MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                    .setConfiguration(Configuration.fromMap(options))
                    .setNumTaskManagers(1)
                    .setNumSlotsPerTaskManager(slots)
                    .build());
            cluster.start();
            return cluster;
        } catch (Exception failure) {
            throw new WeirException("Flink did not start: " + failure, failure);
        }
    }
}
