package dev.weir.host;

import java.time.Duration;
import java.util.List;

/**
 * The committed changes of one state, commit by commit. A key that changed several times between two commits appears
 * once. One thread at a time may take from it.
 *
 * <p>It never slows the job. If too many changes wait (32 MiB, or less on a small heap), it is cut off: what waits can
 * still be taken, and then the next call throws a {@link dev.weir.error.WeirException}. So it does if the job fails.
 */
public interface Subscription<K, V> extends AutoCloseable {
    /** Waits for the next commit that changed the state. The list is empty once the job has ended, or this is closed. */
    List<Update<K, V>> take() throws InterruptedException;

    /** Like {@link #take}, but returns an empty list when the time is up too. */
    List<Update<K, V>> poll(Duration timeout) throws InterruptedException;

    /** Whether nothing more will come. */
    boolean hasEnded();

    @Override
    void close();
}
