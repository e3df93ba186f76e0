package dev.weir.benchmarks.jet;

import com.hazelcast.function.ToLongFunctionEx;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.EventTimePolicy;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.Sources;
import com.hazelcast.jet.pipeline.StreamSourceStage;
import dev.weir.benchmarks.trial.Feed;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.workload.Generator;
import org.jspecify.annotations.Nullable;

/** Generates the feed's events straight into the outbox, on Jet's cooperative threads. Times must never fall. */
final class FeedSource<T> extends AbstractProcessor {
    private static final long WATERMARK_EVERY_MILLIS = 100;

    private final Generator<T> generator;
    private final EventTimePolicy<? super T> policy;
    private final @Nullable ToLongFunctionEx<? super T> timeOf;
    private boolean countsCommits;
    private long next;
    private long end;
    private long watermark;
    /** Jet wants a refused item offered again. */
    private @Nullable Object refused;

    private FeedSource(Generator<T> generator, EventTimePolicy<? super T> policy) {
        this.generator = generator;
        this.policy = policy;
        this.timeOf = policy.timestampFn();
    }

    static <T> StreamSourceStage<T> events(Pipeline pipeline, int parallelism, Generator<T> generator) {
        return pipeline.readFrom(Sources.<T>streamFromProcessorWithWatermarks(
                "events",
                false,
                policy -> ProcessorMetaSupplier.of(parallelism, () -> new FeedSource<>(generator, policy))));
    }

    @Override
    protected void init(Context context) {
        countsCommits = context.globalProcessorIndex() == 0;
    }

    @Override
    public boolean complete() {
        if (refused != null && !offer(refused)) {
            return false;
        }
        refused = null;
        if (next == end) {
            Feed.Range range = Rig.current().feed().claim(Feed.RANGE_EVENTS);
            next = range.from();
            end = range.to();
            if (range.isEmpty() || !offerWatermark()) {
                return range.isEmpty();
            }
        }
        boolean accepted = true;
        while (accepted && next < end) {
            T event = generator.event(next++);
            accepted = offer(timeOf == null ? event : policy.wrapFn().apply(event, timeOf.applyAsLong(event)));
        }
        return false;
    }

    private boolean offerWatermark() {
        long time = timeOf == null ? watermark : timeOf.applyAsLong(generator.event(next));
        if (time < watermark + WATERMARK_EVERY_MILLIS) {
            return true;
        }
        watermark = time;
        return offer(new Watermark(time));
    }

    private boolean offer(Object item) {
        if (tryEmit(item)) {
            return true;
        }
        refused = item;
        return false;
    }

    @Override
    public boolean snapshotCommitFinish(boolean success) {
        if (success && countsCommits) {
            Rig.current().meter().countCommit();
        }
        return true;
    }
}
