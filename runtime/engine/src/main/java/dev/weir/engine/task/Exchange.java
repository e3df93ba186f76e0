package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Edge;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Ends a chain by putting each element in the batch for the worker that owns its key. Copied per step. */
final class Exchange implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Outbox outbox;
    private final Frame frame;

    private final Class<?> packedClass;
    private final boolean numeric;
    private final boolean timedChannel;
    private final boolean timedEdge;
    private final boolean hasPromises;
    private final boolean inOrder;
    private final boolean manyInputs;
    private final byte input;

    Exchange(Outbox outbox, Frame frame, Edge.ByKey edge) {
        this.outbox = outbox;
        this.frame = frame;
        this.packedClass = edge.valueType().javaClass();

        this.numeric = outbox.keys.isNumeric();
        this.timedChannel = outbox.channel.timed();
        this.timedEdge = edge.timed();
        this.hasPromises = timedChannel && !outbox.channel.fromSource();
        this.inOrder = edge.timed() && edge.inOrder();
        this.manyInputs = outbox.channel.manyInputs();
        this.input = (byte) edge.input();
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        long code = numeric ? ((Number) requireNonNull(key)).longValue() : 0;
        Batch batch = numeric ? outbox.batchFor(code) : outbox.unsorted();
        int row = batch.nextRow();
        if (batch.packed != null && value.getClass() != packedClass) {
            batch.unpack();
        }
        if (batch.packed == null) {
            batch.values[row] = value;
        } else {
            batch.packed.set(row, value);
        }
        batch.endRow(code, frame.origin);
        if (!numeric) {
            batch.setKey(row, requireNonNull(key));
        }

        if (timedChannel) {
            batch.timestamps[row] = timedEdge ? frame.timestamp : Time.NONE;
            batch.watermarks[row] = timedEdge ? frame.watermark : Time.NONE;
        }
        if (hasPromises) {
            batch.promises[row] = inOrder ? frame.promise : Time.NONE;
        }
        if (manyInputs) {
            batch.inputs[row] = input;
        }
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
