package dev.weir.function;

import java.io.Serializable;

/** Makes a join's result, which is never null, from one of its pairs. */
@FunctionalInterface
public interface Joiner<L, R, O> extends Serializable {
    O apply(L left, R right) throws Exception;
}
