package dev.weir.core.join;

import org.jspecify.annotations.Nullable;

/** Turns pairs into a join's results. A null stands for the partner that an element did not find. */
interface Pairs {
    /** Emits a result as part of the current call. */
    void emit(@Nullable Object left, @Nullable Object right) throws Exception;

    /** Emits a result as a call of its own, so that setting it aside spares the others of the same timer. */
    void emitAlone(@Nullable Object left, @Nullable Object right);
}
