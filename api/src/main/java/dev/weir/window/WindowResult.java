package dev.weir.window;

import java.time.Instant;

/** One key's value for the window from {@code start} up to, but not including, {@code end}. */
public record WindowResult<V>(Instant start, Instant end, V value, Timing timing) {}
