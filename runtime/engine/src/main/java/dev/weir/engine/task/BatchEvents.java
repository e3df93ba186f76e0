package dev.weir.engine.task;

import dev.weir.core.operator.Time;
import dev.weir.engine.state.Cursor;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.Padded;
import dev.weir.engine.state.Schedule;
import dev.weir.engine.state.Shard;
import java.lang.invoke.MethodHandles;

/** A batch as its operator sees it. Copied per step, so that the branches for what the step lacks are compiled away. */
final class BatchEvents extends Padded implements BoundEvents {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Cursor cursor;
    private final Schedule schedule;
    private final Frame frame;
    private final Alarms alarms;
    private final KeyFormat keys;
    private final boolean numeric;
    private final boolean timed;
    private final boolean hasTimers;
    private final boolean manyInputs;
    private Batch batch;
    private int[] slots = new int[0];
    private long fireUpTo;
    private long due;

    BatchEvents(Shard shard, Frame frame, Alarms alarms, Channel anyInput) {
        this.cursor = shard.cursor();
        this.schedule = shard.eventTimers();
        this.frame = frame;
        this.alarms = alarms;
        this.keys = anyInput.keys();
        this.numeric = keys.isNumeric();
        this.timed = anyInput.timed();
        this.hasTimers = schedule.hasTimers();
        this.manyInputs = anyInput.manyInputs();
        this.batch = new Batch(anyInput);
    }

    @Override
    public void bind(Batch newBatch, int[] newSlots, long newFireUpTo) {
        batch = newBatch;
        slots = newSlots;
        fireUpTo = newFireUpTo;
    }

    @Override
    public int size() {
        return batch.size();
    }

    @Override
    public void select(int row) {
        int slot = slots[row];
        cursor.select(slot);
        if (timed) {
            long watermark = batch.watermarks[row];
            due = Math.min(watermark, fireUpTo);
            if (hasTimers && schedule.mayBeDue(slot, due)) {
                alarms.fire(slot, due, Time.NONE);
            }
            frame.timestamp = batch.timestamps[row];
            frame.watermark = watermark;
        }
        frame.origin = batch.origins[row];
    }

    @Override
    public void finish() {
        if (hasTimers && schedule.mayBeDue(cursor.slot(), due)) {
            alarms.fire(cursor.slot(), due, due);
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
        return batch.values[row];
    }
}
