package dev.weir.function;

import java.io.Serializable;

/** Makes a new function on each call, usually as {@code MyFunction::new}. Each call must declare the same state. */
@FunctionalInterface
public interface FunctionFactory<F> extends Serializable {
    F create();
}
