package dev.weir.function;

import java.io.Serializable;
import java.util.Comparator;

/** A comparator that a cluster can ship. A constant {@code Comparator} becomes one as {@code (a, b) -> BY_NAME.compare(a, b)}. */
@FunctionalInterface
public interface Ordering<T> extends Comparator<T>, Serializable {}
