package dev.weir.function;

import java.io.Serializable;

/** Reads a whole number from a value. */
@FunctionalInterface
public interface LongMapper<T> extends Serializable {
    long apply(T value) throws Exception;
}
