package dev.weir.engine.commit;

import java.util.concurrent.atomic.AtomicLong;

/** How far delivery has come in this run. The committer counts, and any thread reads. */
public final class Confirmations {
    final AtomicLong commits = new AtomicLong();
    final AtomicLong refused = new AtomicLong();

    /** How many commits are wholly delivered. */
    public long commits() {
        return commits.get();
    }

    /** How many elements the sinks' destinations have refused. */
    public long refused() {
        return refused.get();
    }
}
