package dev.weir.engine.state;

import java.util.function.IntConsumer;

/**
 * Visits the keys that hold state, one key group at a time. Between groups its progress is a set of group numbers,
 * which means the same at any worker count: so a scan can span commits, and resume after a crash.
 */
public interface KeyScan {
    boolean isDone();

    /** Visits whole groups until about {@code budget} keys are done. */
    void advance(int budget, IntConsumer visit);
}
