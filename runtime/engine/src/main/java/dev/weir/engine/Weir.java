package dev.weir.engine;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.Summary;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Environment;

/** Runs pipelines in this process. */
public final class Weir {
    private Weir() {}

    /**
     * Starts a pipeline on threads of its own. When this returns, the state is recovered and sources and sinks are open.
     *
     * @throws dev.weir.error.WeirException if the pipeline, its parameters, its input or its state folder do not allow
     *     it to start
     */
    public static Job start(Dataflow dataflow, Options options) {
        Plan plan = Planner.plan(dataflow, new Parameters(options.parameters()));
        Environment environment = Environment.real(plan, options);
        return FolderWait.open(options, () -> Engine.open(plan, options, environment))
                .<Job>map(engine -> ThreadedJob.start(engine, options.stateFolder()))
                .orElseGet(() -> new FinishedJob(
                        plan, Engine.finishedDeskOf(plan, options, environment), options.stateFolder()));
    }

    /** Runs a pipeline to the end of its input. If the calling thread is interrupted, it stops as {@link Job#close} does. */
    public static Summary run(Dataflow dataflow, Options options) throws InterruptedException {
        try (Job job = start(dataflow, options)) {
            return job.await();
        }
    }
}
