package dev.weir.cluster;

import dev.weir.Summary;
import dev.weir.cli.Flink;
import dev.weir.cli.Program;
import dev.weir.cli.UsageException;
import dev.weir.cli.Whereabouts;
import dev.weir.error.WeirException;
import dev.weir.flink.job.Shipment;
import dev.weir.flink.job.Translator;
import dev.weir.flink.sink.RejectedFile;
import dev.weir.flink.task.Total;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** Submits a job, and follows it to its end. */
final class FlinkRun implements Flink.Run {
    private static final long MIN_POLL_MILLIS = 50;
    private static final long MAX_POLL_MILLIS = 1000;

    private record Submitted(ClusterClient<?> cluster, JobID id) {}

    private final long startNanos = System.nanoTime();
    private final Venue venue;
    private final Consumer<String> notices;
    private final @Nullable String savepointFolder;
    private final boolean resumed;

    /** Null if there was nothing to do. */
    private final @Nullable Submitted job;

    private volatile Map<String, Object> totals = Map.of();
    private volatile Summary.Status status = Summary.Status.RUNNING;
    private volatile boolean stopAsked;
    private final Semaphore wakeUps = new Semaphore(0);
    private Optional<String> savepoint = Optional.empty();

    FlinkRun(Venue venue, Program program, Shipment shipment, Flink.Launch launch, Consumer<String> notices)
            throws IOException, InterruptedException {
        this.venue = venue;
        this.notices = notices;
        Configuration configuration = venue.defaults();
        configuration.set(PipelineOptions.NAME, program.name());
        configuration.set(
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        launch.configuration().forEach(configuration::setString);
        savepointFolder = configuration.get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
        resumed = venue.origin().restoreSavepoint();
        job = venue.isFinished() ? null : submit(graphOf(venue.adapt(shipment), configuration), program);
    }

    private static JobGraph graphOf(Shipment shipment, Configuration configuration) {
        try {
            StreamExecutionEnvironment env = new StreamExecutionEnvironment(configuration);
            Translator.translate(env, shipment);
            return env.getStreamGraph().getJobGraph();
        } catch (IllegalArgumentException refusal) {
            throw new UsageException("Flink refuses its options: " + refusal.getMessage());
        }
    }

    private Submitted submit(JobGraph graph, Program program) throws IOException, InterruptedException {
        graph.setSavepointRestoreSettings(venue.origin());
        ClusterClient<?> cluster = venue.prepare(graph, program);
        JobID id = Answers.await(cluster.submitJob(graph), "Flink did not take the job");
        venue.greeting(id).ifPresent(notices);
        return new Submitted(cluster, id);
    }

    @Override
    public Summary await() throws IOException, InterruptedException {
        status = job == null ? Summary.Status.ALREADY_FINISHED : follow(job);
        if (status == Summary.Status.FINISHED) {
            venue.noteFinished();
        }
        return summary();
    }

    private Summary.Status follow(Submitted job) throws InterruptedException {
        Summary.Status ending = Summary.Status.RUNNING;
        while (ending == Summary.Status.RUNNING) {
            JobStatus now = Answers.await(job.cluster().getJobStatus(job.id()), "Lost sight of job " + job.id());
            if (now.isGloballyTerminalState()) {
                break;
            } else if (now == JobStatus.RUNNING) {
                totals = job.cluster()
                        .getAccumulators(job.id())
                        .exceptionally(restarting -> totals)
                        .join();
                ending = stopIfDue(job);
            }
            if (ending == Summary.Status.RUNNING) {
                pause();
            }
        }
        takeResult(job);
        if (ending != Summary.Status.RUNNING) {
            return ending;
        }
        // Someone else may have stopped it.
        return Total.UNFINISHED.in(totals) == 0 ? Summary.Status.FINISHED : Summary.Status.STOPPED;
    }

    /** A look has Flink copy the whole job's status, so the longer a job has run, the less often it gets one. */
    private void pause() throws InterruptedException {
        long millis = stopAsked ? 0 : elapsed().toMillis() / 30;
        boolean unused =
                wakeUps.tryAcquire(Math.max(MIN_POLL_MILLIS, Math.min(millis, MAX_POLL_MILLIS)), TimeUnit.MILLISECONDS);
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    private Summary.Status stopIfDue(Submitted job) throws InterruptedException {
        Summary.Status due;
        if (Total.AWAITS_DRAIN.in(totals) > 0) {
            due = Summary.Status.FINISHED;
        } else if (Total.CAUGHT_UP.in(totals) > 0 && Total.BUSY.in(totals) == 0) {
            due = Summary.Status.CAUGHT_UP;
        } else {
            due = stopAsked ? Summary.Status.STOPPED : Summary.Status.RUNNING;
        }
        return due != Summary.Status.RUNNING && stopWithSavepoint(job, due == Summary.Status.FINISHED)
                ? due
                : Summary.Status.RUNNING;
    }

    /** Returns false if the job cannot be stopped yet, or has ended meanwhile. */
    private boolean stopWithSavepoint(Submitted job, boolean drain) throws InterruptedException {
        try {
            savepoint = Optional.of(Answers.await(
                    job.cluster().stopWithSavepoint(job.id(), drain, savepointFolder, SavepointFormatType.CANONICAL),
                    "Job " + job.id() + " was not stopped"));
            return true;
        } catch (WeirException failure) {
            boolean isStarting = String.valueOf(failure.getMessage()).contains("tasks are currently running");
            if (isStarting || job.cluster().getJobStatus(job.id()).join() != JobStatus.RUNNING) {
                return false;
            }
            throw failure;
        }
    }

    private void takeResult(Submitted job) throws InterruptedException {
        JobResult result = Answers.await(job.cluster().requestJobResult(job.id()), "Lost sight of job " + job.id());
        if (!result.isSuccess()) {
            throw result.getSerializedThrowable()
                    .map(failure -> Answers.explain(failure, "The job failed"))
                    .orElseGet(() -> new WeirException("Job " + job.id() + " was cancelled."));
        }
        totals = Answers.await(job.cluster().getAccumulators(job.id()), "Lost sight of job " + job.id());
    }

    @Override
    public Summary summary() {
        Map<String, Object> now = totals;
        long sized = Total.SIZED_SOURCES.in(now);
        return new Summary(
                status,
                resumed,
                elapsed(),
                Total.READ.in(now),
                Total.WRITTEN.in(now),
                Total.SET_ASIDE.in(now),
                Total.LATE.in(now),
                Total.OUTLIERS.in(now),
                0,
                0,
                sized > 0 && sized == Total.SOURCES.in(now)
                        ? OptionalDouble.of(Total.MILLIONTHS_READ.in(now) / 1e6 / sized)
                        : OptionalDouble.empty(),
                Optional.empty());
    }

    @Override
    public void stop() {
        stopAsked = true;
        wakeUps.release();
        notices.accept("Stopping with a savepoint.");
    }

    @Override
    public Whereabouts whereabouts() {
        return venue.whereabouts(savepoint).withRejectedIn(RejectedFile.namedIn(totals));
    }

    @Override
    public void close() throws IOException {
        venue.close();
    }
}
