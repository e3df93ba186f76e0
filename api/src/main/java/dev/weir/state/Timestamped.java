package dev.weir.state;

import java.time.Instant;

/** An element of an {@link OrderedListState}. */
public record Timestamped<T>(Instant time, T value) {}
