package dev.weir.flow.step;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Events;
import dev.weir.flow.batch.Batch;
import dev.weir.type.Row;
import java.util.List;

/** What a batch is made of: a runner's events, or timers and visits that were noted as they came up. */
interface Items {
    /** Points state and time at an item. Each is selected once to be read, and once more to store what came of it. */
    void select(int item);

    void finish();

    /** Adds the selected item. */
    void addTo(Batch batch, int item, int keyIndex);

    Object key(int item);

    /** Reports that the call for the selected item failed, and undoes it. */
    void fail(int item, Throwable cause, boolean traceless);

    record Messages(Events events, KeyedStage stage) implements Items {
        @Override
        public void select(int item) {
            events.select(item);
        }

        @Override
        public void finish() {
            events.finish();
        }

        @Override
        public void addTo(Batch batch, int item, int keyIndex) {
            batch.add(events.input(item), keyIndex, (Row) events.value(item), stage.beginMessage(), 0);
        }

        @Override
        public Object key(int item) {
            return events.key(item);
        }

        @Override
        public void fail(int item, Throwable cause, boolean traceless) {
            if (traceless) {
                stage.attempt.refuse(new Arrival(events.input(item), events.key(item), events.value(item)), cause);
            } else {
                stage.attempt.fail(events.value(item), cause);
            }
        }
    }

    /** A timer or a visit. */
    record Due(Object key, int stream, long triggerTimestamp, EventTime time) {}

    record Noted(List<Due> calls, KeyedStage stage) implements Items {
        @Override
        public void select(int item) {
            stage.context.background().select(key(item));
            stage.call.setEventTime(calls.get(item).time());
        }

        @Override
        public void finish() {}

        @Override
        public void addTo(Batch batch, int item, int keyIndex) {
            Due due = calls.get(item);
            batch.add(due.stream(), keyIndex, null, Seconds.of(due.time().timestamp()), due.triggerTimestamp());
        }

        @Override
        public Object key(int item) {
            return calls.get(item).key();
        }

        @Override
        public void fail(int item, Throwable cause, boolean traceless) {
            stage.attempt.fail(null, cause);
        }
    }
}
