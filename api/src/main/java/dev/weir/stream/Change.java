package dev.weir.stream;

import java.util.Optional;

/** A value and the one that it replaced. An insertion has no {@code before}, and a deletion no {@code after}. */
public record Change<V>(Optional<V> before, Optional<V> after) {}
