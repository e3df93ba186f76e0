package dev.weir.flow.step;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.StateSpec;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import dev.weir.type.Row;

/**
 * The event time of a source computation that runs as a keyed step, because it has state or takes batches. Its input is
 * stamped with the wall clock, so it makes its watermark by holding that one back. It also keeps its greatest
 * timestamp, past which later steps cut their chains of timers when the input ends.
 */
final class SourceClock {
    private final WatermarkStrategy.Assigner[] assigners;
    private final long boundMillis;
    private final Alarm hold;
    private final ValueState<Long> greatest;
    private long greatestMillis;

    SourceClock(ComputationStep.SourceTime time, String step, Tables tables, KeyedContext context) {
        this.assigners = time.assigners().toArray(WatermarkStrategy.Assigner[]::new);
        this.boundMillis = time.bound().toMillis();
        this.hold = tables.timer(StateSpec.upkeep("watermark", step), TimeDomain.EVENT_TIME, () -> {});
        this.greatest = tables.value(StateSpec.upkeep("greatest", step), DataType.LONG);
        context.atStartFor(0, this::settle);
    }

    /** Follows each call, since one that failed has been undone. */
    void settle() {
        greatestMillis = storedGreatest();
    }

    /** State that 0.2.0 stored has only the hold, which trails the greatest timestamp. */
    private long storedGreatest() {
        Long stored = greatest.get();
        if (stored != null) {
            return stored;
        }
        long held = hold.outputTime();
        return held == 0 || held == Time.END ? 0 : held + boundMillis;
    }

    /** 0 on the workers that do not have the one key. */
    long greatestMillis() {
        return greatestMillis;
    }

    /** Holds time from the first message on, whether or not anything comes of it. */
    void start() {
        if (hold.time() == Time.END) {
            hold.set(Time.LIMIT, 0);
        }
    }

    EventTime timeOf(int output, Row row, long given) {
        long millis = Seconds.toMillis(assigners[output].secondsOf(row, given));
        if (millis > storedGreatest()) {
            greatest.set(millis);
        }
        long watermark = hold.outputTime();
        if (millis - boundMillis > watermark) {
            hold.set(Time.LIMIT, millis - boundMillis);
        }
        return new EventTime(millis, watermark, Time.NONE);
    }
}
