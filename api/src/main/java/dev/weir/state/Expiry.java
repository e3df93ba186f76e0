package dev.weir.state;

import java.io.Serializable;
import java.time.Duration;

/**
 * Lets state go once it has not been written for a while. In a collection each entry has a time of its own. Reading
 * does not prolong it. It may be added, changed or removed between runs: what was stored without one counts as
 * written when the run starts.
 */
public record Expiry(TimeDomain clock, Duration lifespan) implements Serializable {
    /**
     * Expires once the watermark is {@code lifespan} past the greatest timestamp at which the value was written. A late
     * event writes at the watermark. The stream needs timestamps.
     */
    public static Expiry afterEventTime(Duration lifespan) {
        return new Expiry(TimeDomain.EVENT_TIME, lifespan);
    }

    /** Expires once the wall clock is {@code lifespan} past the last write. Time counts while the pipeline is down, too. */
    public static Expiry afterProcessingTime(Duration lifespan) {
        return new Expiry(TimeDomain.PROCESSING_TIME, lifespan);
    }
}
