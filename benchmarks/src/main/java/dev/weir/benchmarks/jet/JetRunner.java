package dev.weir.benchmarks.jet;

import com.hazelcast.config.Config;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.StreamStage;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.workload.JsonCounts;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.Timers;
import dev.weir.benchmarks.workload.Windows;
import dev.weir.benchmarks.workload.WordCounts;
import dev.weir.benchmarks.workload.Workload;
import java.nio.file.Path;

/** Jet, as a lone member that listens on loopback and calls nobody. Its snapshots stay in memory. */
public final class JetRunner implements Runner {
    private static final String LOOPBACK = "127.0.0.1";

    @Override
    public void run(Workload workload, Path folder) {
        Pipeline pipeline = Pipeline.create();
        results(pipeline, workload).writeTo(SummingSink.create());
        JobConfig job = new JobConfig()
                .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                .setSnapshotIntervalMillis(COMMIT_EVERY.toMillis())
                .setSuspendOnFailure(false);
        HazelcastInstance member = Hazelcast.newHazelcastInstance(config());
        try {
            member.getJet().newJob(pipeline, job).join();
        } finally {
            member.getLifecycleService().terminate();
        }
    }

    private static StreamStage<Long> results(Pipeline pipeline, Workload workload) {
        if (workload instanceof LongCounts counts) {
            return CountJobs.longs(pipeline, counts);
        } else if (workload instanceof WordCounts counts) {
            return CountJobs.words(pipeline, counts);
        } else if (workload instanceof JsonCounts counts) {
            return CountJobs.json(pipeline, counts);
        } else if (workload instanceof Timers timers) {
            return TimersJob.results(pipeline, timers);
        } else if (workload instanceof Windows windows) {
            return WindowsJob.results(pipeline, windows);
        }
        throw new IllegalArgumentException("Jet has no job for " + workload + ".");
    }

    private static Config config() {
        Config config = new Config()
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.local.localAddress", LOOPBACK)
                .setProperty("hazelcast.logging.type", "none");
        config.getJetConfig()
                .setEnabled(true)
                .setCooperativeThreadCount(WORKERS)
                .setBackupCount(0);
        config.getMetricsConfig().setEnabled(false);

        NetworkConfig network = config.getNetworkConfig().setPort(0);
        network.getInterfaces().setEnabled(true).addInterface(LOOPBACK);
        network.getJoin().getAutoDetectionConfig().setEnabled(false);
        network.getJoin().getMulticastConfig().setEnabled(false);
        return config;
    }
}
