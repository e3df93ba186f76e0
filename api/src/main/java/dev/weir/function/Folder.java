package dev.weir.function;

import java.io.Serializable;

/** Adds a value to an accumulator. Returns the new accumulator and leaves the old one as it was. */
@FunctionalInterface
public interface Folder<A, T> extends Serializable {
    A apply(A accumulator, T value) throws Exception;
}
