package dev.weir.core.operator;

import dev.weir.function.Lifecycle;

/** The one kind of step that has state. One thread at a time calls it. */
public interface KeyedOperator extends Lifecycle {
    /** Handles a batch. Each key's rows must be selected in their order. */
    void onEvents(Events events);
}
