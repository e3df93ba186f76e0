package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Time;
import dev.weir.error.WeirException;
import dev.weir.state.TimeDomain;
import java.time.Instant;

/** Refuses the output timestamps that a timer could not keep. */
final class OutputTimes {
    private final String timer;
    private final TimeDomain clock;
    private final CurrentCall call;

    OutputTimes(String timer, TimeDomain clock, CurrentCall call) {
        this.timer = timer;
        this.clock = clock;
        this.call = call;
    }

    /** @param held where the timer holds the watermark so far, or {@link Time#END} */
    long checked(Instant outputTime, long time, long held) {
        long millis = Time.checked(outputTime.toEpochMilli());
        if (call.timestamp() == Time.NONE) {
            throw refusal(outputTime, "there is no timestamp here. Call withTimestamps on the source's stream");
        }
        if (clock == TimeDomain.EVENT_TIME && millis > time) {
            throw refusal(
                    outputTime, "it fires before that, at " + Instant.ofEpochMilli(time) + ". Give it one no later");
        }
        // A late event may pass its own timestamp on: the timer's results are then as late as the event's would be.
        long least = Math.min(held, Math.min(call.timestamp(), call.watermark()));
        if (millis < least) {
            throw refusal(
                    outputTime, "the watermark has passed that. Give it " + Instant.ofEpochMilli(least) + " or later");
        }
        return millis;
    }

    private WeirException refusal(Instant outputTime, String why) {
        return new WeirException(
                "The timer '" + timer + "' cannot have the output timestamp " + outputTime + ": " + why + ".");
    }
}
