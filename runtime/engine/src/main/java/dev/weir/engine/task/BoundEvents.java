package dev.weir.engine.task;

import dev.weir.core.operator.Events;

/** {@link Events} that are pointed at one batch after another. */
interface BoundEvents extends Events {
    /** @param fireUpTo timers later than this do not fire ahead of an event, whatever watermark it carries */
    void bind(Batch batch, int[] slots, long fireUpTo);
}
