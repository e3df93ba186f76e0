package dev.weir.cluster;

import dev.weir.cli.Flink;
import dev.weir.cli.Program;
import dev.weir.cli.Whereabouts;
import dev.weir.flink.job.Loopback;
import dev.weir.flink.job.Shipment;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.MiniClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.jspecify.annotations.Nullable;

/** A cluster within this process, whose checkpoints lie in the state folder. */
final class LocalCluster implements Venue {
    private final Flink.Launch launch;
    private final CheckpointFolder folder;
    private @Nullable MiniCluster cluster;

    LocalCluster(Flink.Launch launch) throws IOException {
        this.launch = launch;
        this.folder = new CheckpointFolder(launch);
    }

    @Override
    public boolean isFinished() {
        return folder.isFinished();
    }

    @Override
    public Configuration defaults() {
        return folder.configuration()
                .set(CoreOptions.DEFAULT_PARALLELISM, launch.options().workers())
                // No machine can be lost here, so a failure ends the run as it does an embedded one.
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    }

    @Override
    public SavepointRestoreSettings origin() {
        return folder.origin();
    }

    @Override
    public Shipment adapt(Shipment shipment) {
        return shipment.attendedFrom(folder.receipts());
    }

    @Override
    public ClusterClient<?> prepare(JobGraph job, Program program) throws IOException {
        folder.begin();
        Path classes = folder.scratch().resolve("classes.jar");
        JobJar.writeCompiled(program, classes);
        List<URL> classPath = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path library : program.libraries()) {
            classPath.add(library.toUri().toURL());
        }
        job.setClasspaths(classPath);
        cluster = Loopback.startFor(job, folder.scratch(), launch.configuration());
        return new MiniClusterClient(new Configuration(), cluster);
    }

    @Override
    public Optional<String> greeting(JobID job) {
        return Optional.empty();
    }

    @Override
    public void noteFinished() throws IOException {
        folder.noteFinished();
    }

    @Override
    public Whereabouts whereabouts(Optional<String> savepoint) {
        return new Whereabouts(
                "state in "
                        + savepoint.map(folder::shorten).orElse(launch.options().stateFolder()),
                launch.savepoint().isPresent()
                        ? "Run it again, without --from-savepoint or --fresh, to resume."
                        : Whereabouts.rerun(launch.options()));
    }

    @Override
    public void close() throws IOException {
        try (folder) {
            if (cluster != null) {
                cluster.closeAsync().join();
            }
        }
    }
}
