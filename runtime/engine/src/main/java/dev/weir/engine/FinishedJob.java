package dev.weir.engine;

import dev.weir.JobStatus;
import dev.weir.Summary;
import dev.weir.core.plan.Plan;
import dev.weir.core.stage.Topology;
import dev.weir.engine.host.Desk;
import dev.weir.engine.monitor.Monitor;
import dev.weir.status.CommitStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The job of a folder whose run had already finished. */
final class FinishedJob extends HostedJob {
    private final Plan plan;

    FinishedJob(Plan plan, Desk desk, Path stateFolder) {
        super(desk, stateFolder);
        this.plan = plan;
        desk.close(null);
    }

    @Override
    public Summary await() {
        return summary();
    }

    @Override
    public Summary summary() {
        return new Summary(
                Summary.Status.ALREADY_FINISHED,
                true,
                Duration.ZERO,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                OptionalDouble.of(1),
                Optional.empty());
    }

    @Override
    public JobStatus status() {
        return new Monitor(new Topology(plan), Map.of()).status(summary(), false, CommitStatus.NONE, 0);
    }

    @Override
    public void pause() {}

    @Override
    public void resume() {}

    @Override
    public void finish() {}

    @Override
    public void close() {}
}
