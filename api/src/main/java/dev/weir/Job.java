package dev.weir;

/** A running pipeline. Any thread may call it. */
public interface Job extends AutoCloseable {
    /**
     * Waits until the run has finished or was stopped.
     *
     * @throws dev.weir.error.WeirException if it failed; its last commit is whole, and the next run resumes there
     */
    Summary await() throws InterruptedException;

    /** The run so far. */
    Summary summary();

    /**
     * Stops reading and ends event time, as the end of a bounded input does: timers fire and final results are
     * written. Returns at once. The state then counts as finished.
     */
    void finish();

    /**
     * Commits what was read, delivers it and stops. Timers and windows stay open for the next run. Throws the run's
     * failure, unless {@link #await} already has.
     */
    @Override
    void close();
}
