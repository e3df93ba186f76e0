package dev.weir.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.files.FileSink;
import dev.weir.flink.job.Translator;
import dev.weir.flink.stage.KeyedStage;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.WeirOperator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What Flink does to a job by itself, or lets a user do. */
@Timeout(60)
class FailoverTest {
    private static final AtomicBoolean HAS_FAILED = new AtomicBoolean();

    @TempDir
    Path folder;

    private static JobResult run(StreamExecutionEnvironment env) {
        return Cluster.shared().requestJobResult(Cluster.submit(env, null)).join();
    }

    /** Leaves all else as it usually is. */
    private interface Usual extends Setting {
        @Override
        default OnError onError() {
            return OnError.STOP;
        }

        @Override
        default Map<Class<?>, Object> resources() {
            return Map.of();
        }
    }

    /** Fails the first checkpoint that finds the count ended, so that the job goes back to before any end. */
    private record FailingAtTheEnd(Plan plan) implements Usual {
        @Override
        public void checkpointed(WeirOperator<?> operator, long checkpoint) {
            if (operator instanceof KeyedStage stage && stage.hasEnded() && !HAS_FAILED.getAndSet(true)) {
                throw new IllegalStateException("A machine is lost.");
            }
        }
    }

    @Test
    void aJobThatFailsOverAfterItsEndDoesTheRestAgain() throws IOException {
        Path output = folder.resolve("out.txt");
        Dataflow counting = (p, params) -> p.read("in", new SplitsTest.Clocks(1000, true))
                .keyBy(time -> time % 2)
                .count("counts")
                .atEnd()
                .mapWithKey((key, count) -> key + " " + count)
                .writeTo("out", FileSink.lines(output));
        StreamExecutionEnvironment env = Cluster.environment(
                3,
                false,
                Map.of(
                        "restart-strategy.type",
                        "fixed-delay",
                        "restart-strategy.fixed-delay.delay",
                        "1ms",
                        "execution.checkpointing.interval",
                        "200ms"));
        Translator.translate(env, new FailingAtTheEnd(Planner.plan(counting, new Parameters(Map.of()))));

        assertThat(run(env).getSerializedThrowable()).isEmpty();
        assertThat(HAS_FAILED).isTrue();
        assertThat(Files.readAllLines(output)).containsExactlyInAnyOrder("0 2500", "1 2500");
    }

    /** Lets only the source "first" finish. Each operator has a copy of its own. */
    private static final class HalfFinishing implements Usual {
        private final Plan plan;
        private boolean finishes;

        HalfFinishing(Plan plan) {
            this.plan = plan;
        }

        @Override
        public Plan plan() {
            return plan;
        }

        @Override
        public void opened(WeirOperator<?> operator) {
            finishes = operator.name().equals("first");
        }

        @Override
        public boolean finishes() {
            return finishes;
        }
    }

    /** A new job has an empty board, as one has whose JobManager was lost. */
    @Test
    void aJobEndsFromACheckpointInWhichOneSourceHadFinished() throws Exception {
        Path output = folder.resolve("out.txt");
        Dataflow two = (p, params) -> p.of("first", List.of(1))
                .as(Integer.class)
                .merge(p.of("second", List.of(1, 1)).as(Integer.class))
                .keyBy(n -> n)
                .count("counts")
                .atEnd()
                .mapWithKey((key, count) -> key + " " + count)
                .writeTo("out", FileSink.lines(output));
        Map<String, String> often = Map.of("execution.checkpointing.interval", "20ms");
        StreamExecutionEnvironment env = Cluster.environment(2, false, often);
        Translator.translate(env, new HalfFinishing(Planner.plan(two, new Parameters(Map.of()))));
        JobID job = Cluster.submit(env, null);
        while (Cluster.shared().getExecutionGraph(job).get().getAllVertices().values().stream()
                .noneMatch(vertex -> vertex.getAggregateState() == ExecutionState.FINISHED)) {
            Thread.sleep(5);
        }
        String checkpoint = Cluster.shared()
                .triggerSavepoint(job, folder.toUri().toString(), true, SavepointFormatType.CANONICAL)
                .get();
        Cluster.shared().requestJobResult(job).get();

        StreamExecutionEnvironment next = Cluster.environment(2, false, often);
        WeirOnFlink.addTo(next, two, new FlinkOptions().onError(OnError.SET_ASIDE));
        assertThat(Cluster.shared()
                        .requestJobResult(Cluster.submit(next, checkpoint))
                        .get()
                        .getSerializedThrowable())
                .isEmpty();
        assertThat(Files.readAllLines(output)).containsExactly("1 3");
    }

    @Test
    void unalignedCheckpointsAreRefusedEvenIfForced() {
        StreamExecutionEnvironment env = Cluster.environment(2, false, Map.of());
        WeirOnFlink.addTo(
                env, (p, params) -> p.of("in", List.of(1)).keyBy(n -> n).count("counts"), new FlinkOptions());
        env.getCheckpointConfig().enableUnalignedCheckpoints();
        env.getCheckpointConfig().setForceUnalignedCheckpoints(true);

        assertThat(Cluster.causeOf(run(env))).hasMessageContaining("needs aligned checkpoints");
    }
}
