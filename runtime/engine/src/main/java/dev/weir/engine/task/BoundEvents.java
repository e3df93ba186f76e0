package dev.weir.engine.task;

import dev.weir.core.operator.Events;

/** {@link Events} that are pointed at one batch after another. */
interface BoundEvents extends Events {
    void bind(Batch batch, int[] slots, long nowMillis);
}
