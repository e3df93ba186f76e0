package dev.weir.split;

import java.time.Duration;

/** Hands out the positions of a restriction to one call of {@link SplittableFunction#process}. Valid during that call. */
public interface Tracker<R> {
    /** What was left to do when the call began. It is never empty. */
    R restriction();

    /**
     * Asks for a position above the last one claimed, giving up any that lie between. Results may be emitted only if
     * this returns true. It returns false if the position is past the restriction's end, which completes the work, or if
     * it is time for a break; either way, the call must then return.
     */
    boolean tryClaim(long position);

    /** Leaves the unclaimed work for a call after {@code pause} on the wall clock. The call must then return. */
    void resumeAfter(Duration pause);
}
