package dev.weir.state;

/** The two clocks. */
public enum TimeDomain {
    /** The events' own time, whose clock is the watermark. What it does is the same on every run. */
    EVENT_TIME,

    /** The wall clock. */
    PROCESSING_TIME
}
