package dev.weir.core.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.steps.Attempt;
import dev.weir.error.WeirException;
import dev.weir.spi.Call;
import dev.weir.state.Expiry;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The clock and the timer by which one table's rows expire.
 *
 * <p>What is stored is when each row was written, not when it goes, so the lifespan can change between runs. The timer
 * is set for no later than the first expiry. A write that puts that off leaves the timer alone, which then fires early
 * and is set again.
 */
final class Lifespan {
    /** The current key's rows, with their write times. */
    interface Rows {
        /** The least write time, or {@link Time#END} if no row has one. */
        long oldest();

        void dropOldest();

        /** Gives a write time to the rows that have none. */
        void adopt(long time);
    }

    private final String table;
    private final Tables tables;
    private final CurrentCall call;
    private final boolean onEventTime;
    private final long millis;
    private final Alarm alarm;
    private @Nullable Rows rows;

    Lifespan(String table, Expiry expiry, Tables tables, CurrentCall call, Attempt attempt) {
        this.table = table;
        this.tables = tables;
        this.call = call;
        this.onEventTime = expiry.clock() == TimeDomain.EVENT_TIME;
        this.millis = Time.positiveMillisOf(expiry.lifespan(), "The expiry of '" + table + "'");
        Call expire = this::expire;
        this.alarm = tables.timer(sideTable("expiry"), expiry.clock(), () -> attempt.run(expire));
    }

    void govern(Rows governed) {
        rows = governed;
    }

    ValueState<Long> declareWriteTime() {
        return tables.value(sideTable("written"), DataType.LONG);
    }

    <T> TagQueue<T> declareWriteTimes(DataType<T> subKeyType) {
        return new TagQueue<>(tables, sideTable("written"), subKeyType);
    }

    /** The time of a write in the current call. */
    long writeTime() {
        long time = currentTime();
        if (time == Time.NONE) {
            throw new WeirException("The state '" + table + "' expires in event time, but is written for an event that"
                    + " has no timestamp. Call withTimestamps on that event's stream.");
        }
        return time;
    }

    /** Makes sure that the timer fires in time for a row written then. */
    void cover(long writeTime) {
        long end = writeTime + millis;
        if (end < alarm.time() && end <= Time.LIMIT && !call.isPastLastEvent()) {
            alarm.set(end);
        }
    }

    /** Says that the key has no rows left, so that its timer need not keep it in memory. */
    void release() {
        alarm.cancel();
    }

    void expire() {
        long reached = reached();
        Rows governed = requireNonNull(rows);
        while (governed.oldest() != Time.END && governed.oldest() + millis <= reached) {
            governed.dropOldest();
        }
        coverOldest();
    }

    /** Takes up a key whose rows may have been stored with another expiry, or none. */
    void resume() {
        long time = currentTime();
        if (time != Time.NONE) {
            requireNonNull(rows).adopt(time);
        }
        coverOldest();
    }

    private void coverOldest() {
        long oldest = requireNonNull(rows).oldest();
        if (oldest != Time.END) {
            cover(oldest);
        }
    }

    private long currentTime() {
        if (!onEventTime) {
            return call.nowMillis();
        }
        long timestamp = call.timestamp();
        return timestamp == Time.NONE ? timestamp : Math.max(timestamp, reached());
    }

    /** How far the clock has come. The end of input moves neither, so a finished run keeps what was live. */
    private long reached() {
        if (!onEventTime) {
            return call.nowMillis();
        }
        long watermark = call.watermark();
        return watermark == Time.END || call.isPastLastEvent() ? Time.NONE : watermark;
    }

    /** The clock is part of the name, so that times on one are never read as times on the other. */
    private String sideTable(String purpose) {
        return StateSpec.upkeep((onEventTime ? "event_" : "processing_") + purpose, table);
    }
}
