package dev.weir.core.operator;

import java.io.Serializable;

/** A step that keeps nothing from one element to the next, so that a runner may fuse it with its neighbours. */
@FunctionalInterface
public interface StatelessStep extends Serializable {
    Receiver instantiate(StepContext context);
}
