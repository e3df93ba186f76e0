package dev.weir.function;

import java.io.Serializable;

/** Decides whether a value is kept. */
@FunctionalInterface
public interface Condition<T> extends Serializable {
    boolean test(T value) throws Exception;
}
