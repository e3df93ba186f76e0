package dev.weir.core.operator;

import dev.weir.function.Lifecycle;

/** The one kind of step that has state. One thread at a time calls it. */
public interface KeyedOperator extends Lifecycle {
    /** Handles a batch. Each key's rows must be selected in their order. */
    void onEvents(Events events);

    /**
     * Does up to about {@code budget} elements' worth of the operator's own work, and says what is left. It is called
     * after each batch, and as the last answer asked. With a budget of 0 it only answers.
     */
    default Workload work(int budget) {
        return Workload.IDLE;
    }
}
