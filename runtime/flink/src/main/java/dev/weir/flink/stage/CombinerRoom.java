package dev.weir.flink.stage;

import dev.weir.core.operator.Receiver;
import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.flink.wire.Outbox;
import java.util.stream.IntStream;
import org.apache.flink.configuration.TaskManagerOptions;
import org.jspecify.annotations.Nullable;

/** Keeps a combiner within its share of the heap. It passes on the partial results, and learns their size from the first few. */
final class CombinerRoom implements Receiver {
    private static final int MIN_PLACES = 1 << 4;

    /** Many, since an event that crosses the network costs far more than a cache miss. */
    private static final int MAX_PLACES = 1 << 18;

    private static final long MAX_BYTES = 48 << 20;
    private static final int HEAP_SHARE = 16;
    private static final int SAMPLES = 16;

    /** A place in the table, and the headers of the objects in it. */
    private static final int BYTES_PER_PLACE = 100;

    /** A partial result is on the heap, and then also in a draft and in a parcel. */
    private static final int COPIES = 4;

    private final Frame frame;
    private final Receiver partials;
    private final Outbox outbox;
    private final long maxBytes;
    private long bytesEach;
    private long sampledBytes;
    private int sampled;

    CombinerRoom(StageOperator<?> operator, Receiver partials, Outbox outbox) {
        int slots = operator.getContainingTask()
                .getEnvironment()
                .getTaskManagerInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        long share = Runtime.getRuntime().maxMemory() / HEAP_SHARE / slots / combinersIn(operator.topology.plan());
        this.frame = operator.frame;
        this.partials = partials;
        this.outbox = outbox;
        this.maxBytes = Math.min(MAX_BYTES, share);
    }

    private static int combinersIn(Plan plan) {
        return IntStream.range(0, plan.nodes().size())
                .filter(node -> plan.node(node) instanceof Node.Keyed
                        && Combiners.orByPane(plan, node).isPresent())
                .map(node -> plan.node(node).inputs().size())
                .sum();
    }

    /** @param pane 0 for the first of a window's panes that are held at once. Each further one may have half as many. */
    int grant(int places, int pane) {
        if (sampled > 0) {
            // It falls slowly, or chance would have the table made anew at each flush.
            bytesEach = Math.max(sampledBytes / sampled, bytesEach - bytesEach / 64);
            sampledBytes = 0;
            sampled = 0;
        }
        long fitting = Math.min(MAX_PLACES, maxBytes / (BYTES_PER_PLACE + COPIES * bytesEach)) >> pane;
        return Math.max(MIN_PLACES, Math.min(places, Integer.highestOneBit((int) fitting)));
    }

    @Override
    public void accept(@Nullable Object key, Object partial) {
        // A flush may come in the midst of a record's call, but that record is not the one behind this row.
        long origin = frame.origin;
        frame.origin = Frame.NO_ORIGIN;
        long before = sampled < SAMPLES ? outbox.bytes() : 0;
        partials.accept(key, partial);
        if (sampled < SAMPLES) {
            sampledBytes += outbox.bytes() - before;
            sampled++;
        }
        frame.origin = origin;
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
