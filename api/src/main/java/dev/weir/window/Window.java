package dev.weir.window;

import java.time.Instant;

/** The span of event time from {@code start} up to, but not including, {@code end}. */
public record Window(Instant start, Instant end) {
    /** What a state that has no windows covers. */
    public static final Window ALL_TIME = new Window(Instant.MIN, Instant.MAX);
}
