package dev.weir.function;

import java.io.Serializable;

/** Turns one value into another, which is never null. */
@FunctionalInterface
public interface Mapper<T, R> extends Serializable {
    R apply(T value) throws Exception;
}
