package dev.weir.engine.task;

import dev.weir.core.operator.Time;
import dev.weir.core.run.Padded;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.Channel;
import dev.weir.engine.state.Cells;
import dev.weir.engine.state.Cursor;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.Schedule;
import dev.weir.engine.state.Shard;
import dev.weir.state.TimeDomain;
import java.lang.invoke.MethodHandles;

/** A batch as its operator sees it. Copied per step, so that the branches for what the step lacks are compiled away. */
final class BatchEvents extends Padded implements BoundEvents {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Shard shard;
    private final Cursor cursor;
    private final Schedule eventTimers;
    private final Schedule processingTimers;
    private final Frame frame;
    private final Alarms alarms;
    private final DueTimers dueTimers;
    private final KeyFormat keys;
    private final boolean numeric;
    private final boolean timed;
    private final boolean hasEventTimers;
    private final boolean hasProcessingTimers;
    private Batch batch;
    private boolean manyInputs;
    private int[] slots = new int[0];
    private int fetchedRows;
    private long nowMillis;
    private long due;

    BatchEvents(Shard shard, Frame frame, Alarms alarms, Channel anyInput) {
        this.shard = shard;
        this.cursor = shard.cursor();
        this.eventTimers = shard.timers(TimeDomain.EVENT_TIME);
        this.processingTimers = shard.timers(TimeDomain.PROCESSING_TIME);
        this.frame = frame;
        this.alarms = alarms;
        this.dueTimers = new DueTimers(shard, alarms);
        this.keys = new KeyFormat(anyInput.keyType());
        this.numeric = keys.isNumeric();
        this.timed = anyInput.timed();
        this.hasEventTimers = eventTimers.hasTimers();
        this.hasProcessingTimers = processingTimers.hasTimers();
        this.batch = new Batch(anyInput, keys);
    }

    @Override
    public void bind(Batch newBatch, int[] newSlots, long newNowMillis) {
        batch = newBatch;
        manyInputs = newBatch.hasManyInputs();
        slots = newSlots;
        fetchedRows = 0;
        nowMillis = newNowMillis;
    }

    @Override
    public int size() {
        return batch.size();
    }

    @Override
    public void select(int row) {
        if (row >= fetchedRows) {
            fetchedRows = shard.prefetch(row, batch.size());
        }
        int slot = slots[row];
        cursor.select(slot);
        if (timed) {
            due = batch.promises[row];
        }
        fireDue(slot, Time.NONE);
        if (timed) {
            frame.timestamp = batch.timestamps[row];
            frame.watermark = batch.watermarks[row];
            frame.promise = due;
            if (hasEventTimers || hasProcessingTimers) {
                alarms.limitPromise(slot);
            }
        }
        frame.origin = batch.origins[row];
    }

    @Override
    public void finish() {
        fireDue(cursor.slot(), due);
    }

    private void fireDue(int slot, long leastWatermark) {
        if ((hasProcessingTimers && processingTimers.isDue(slot, nowMillis))
                || (hasEventTimers && eventTimers.isDue(slot, due))) {
            dueTimers.fire(due, nowMillis, leastWatermark);
        }
    }

    @Override
    public int input(int row) {
        return manyInputs ? batch.inputs[row] : 0;
    }

    @Override
    public Object key(int row) {
        return numeric ? keys.box(batch.code(row)) : batch.object(row);
    }

    @Override
    public Object value(int row) {
        // Not the batch's own method, whose call to the cells all steps would share.
        Cells<Object> packed = batch.packed;
        return packed == null ? batch.values[row] : packed.get(row);
    }
}
