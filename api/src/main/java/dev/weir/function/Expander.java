package dev.weir.function;

import java.io.Serializable;

/** Emits any number of results for one value. */
@FunctionalInterface
public interface Expander<T, R> extends Serializable {
    void expand(T value, Output<R> out) throws Exception;
}
