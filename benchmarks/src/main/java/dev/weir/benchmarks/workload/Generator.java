package dev.weir.benchmarks.workload;

import java.io.Serializable;

/** Makes an event from its index alone, so that any thread can make any event. */
@FunctionalInterface
public interface Generator<T> extends Serializable {
    T event(long index);
}
