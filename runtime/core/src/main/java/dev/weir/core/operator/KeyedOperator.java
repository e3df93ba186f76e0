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

    /**
     * Called after a run of timers or visits, before the watermark passes them and before any commit, so that their
     * callbacks may just note them, to be handled together here. {@link Background#select} may be used.
     *
     * @return whether it handled any, and so may have set timers that are due
     */
    default boolean afterTimers() {
        return false;
    }

    /**
     * How far event time has come for the steps after this one, which take the greatest of all workers' answers. An
     * operator that gives its results a time of their own has to say so here.
     *
     * @param ofInput how far it has come in the sources that lead here
     */
    default long greatestTimestamp(long ofInput) {
        return ofInput;
    }

    /** Called after the last event and timer of each commit. What it emits is part of that commit. */
    default void beforeCommit() {}

    /**
     * Says that the output of a commit has been delivered, for each {@link #beforeCommit} in turn. On a cluster, later
     * commits may have been made by then.
     *
     * @param whole false if a destination refused some of it, which was then set aside
     */
    default void onDelivered(boolean whole) {}
}
