package dev.weir.flink.stage;

import dev.weir.core.operator.Events;
import dev.weir.core.operator.Time;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.StageTime;
import dev.weir.flink.state.Agenda;
import dev.weir.flink.state.Cursor;
import dev.weir.flink.state.Shard;
import dev.weir.flink.wire.Batch;
import dev.weir.state.TimeDomain;
import java.lang.invoke.MethodHandles;

/** A batch as its operator sees it. Copied per step. */
final class BatchEvents implements Events {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Batch batch;
    private final Cursor cursor;
    private final Agenda eventTimers;
    private final Agenda processingTimers;
    private final Frame frame;
    private final Alarms alarms;
    private final StageTime time;
    private final Post post;
    private final boolean timed;
    private long due = Time.NONE;

    BatchEvents(Batch batch, Shard shard, Frame frame, Alarms alarms, StageTime time, Post post, boolean timed) {
        this.batch = batch;
        this.cursor = shard.cursor();
        this.eventTimers = shard.timers(TimeDomain.EVENT_TIME);
        this.processingTimers = shard.timers(TimeDomain.PROCESSING_TIME);
        this.frame = frame;
        this.alarms = alarms;
        this.time = time;
        this.post = post;
        this.timed = timed;
    }

    @Override
    public int size() {
        return batch.size;
    }

    @Override
    public void select(int row) {
        cursor.selectRow(row);
        if (timed) {
            due = batch.promises[row];
        }
        fireDue(Time.NONE);
        if (timed) {
            frame.timestamp = batch.timestamps[row];
            frame.watermark = batch.watermarks[row];
            frame.promise = due;
            alarms.limitPromise(Agenda.SELECTED);
        }
        batch.trace(row, frame);
    }

    @Override
    public void finish() {
        fireDue(due);
        post.endCall();
    }

    private void fireDue(long leastWatermark) {
        if (processingTimers.isDue(Agenda.SELECTED, time.nowMillis())) {
            alarms.fireProcessingTimers(Agenda.SELECTED, time.nowMillis(), leastWatermark);
        }
        if (eventTimers.isDue(Agenda.SELECTED, due)) {
            alarms.fireEventTimers(Agenda.SELECTED, due, leastWatermark);
        }
    }

    @Override
    public int input(int row) {
        return batch.inputs[row];
    }

    @Override
    public Object key(int row) {
        return batch.keys[row];
    }

    @Override
    public Object value(int row) {
        return batch.values[row];
    }
}
