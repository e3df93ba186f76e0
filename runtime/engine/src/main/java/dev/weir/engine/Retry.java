package dev.weir.engine;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.core.run.Rejection;
import dev.weir.engine.retry.RetryReport;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Environment;
import dev.weir.store.StoredState;
import java.util.HashMap;
import java.util.Map;

/** Feeds the records in {@code weir_rejected} to a pipeline again, after a fix. */
public final class Retry {
    /** The {@code _key} of a row of {@code weir_rejected}: the run that rejected the record, and its number there. */
    public record Id(long run, long number) {}

    private Retry() {}

    /**
     * Runs a pipeline on its rejected records, in the order of their ids, and on no other input. Each takes effect
     * exactly once, and leaves the table unless it is rejected again. Event time stands still meanwhile.
     *
     * @param options as for the run itself, which must not be running
     * @param mended texts that replace those of some records
     * @throws dev.weir.error.WeirException if the run could not be resumed, or a mended record is not in the table
     */
    public static RetryReport run(Dataflow dataflow, Options options, Map<Id, String> mended)
            throws InterruptedException {
        Plan plan = Planner.plan(dataflow, new Parameters(options.parameters()));
        // Asked before the folder is locked, since that would create it.
        StoredState.read(options.stateFolder()).close();
        Map<Rejection.Id, String> texts = new HashMap<>();
        mended.forEach((id, text) -> texts.put(new Rejection.Id(id.run(), id.number()), text));
        Engine engine = Engine.openForRetry(plan, options, Environment.real(plan, options), texts);
        try (Job job = ThreadedJob.start(engine, options.stateFolder())) {
            job.await();
        }
        return engine.retryReport();
    }
}
