package dev.weir.host;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Reads one state of a job, as it is committed. Any thread may call it, also after the job has ended.
 *
 * @param <V> what a key holds: its value, or for a state with several rows per key, a {@code Map} or {@code List} of them
 */
public interface StateView<K, V> {
    /** Empty if the key has no state. If it has changed since the last commit, this waits for the next, and hastens it. */
    Optional<V> get(K key);

    CompletableFuture<Optional<V>> getAsync(K key);

    /**
     * Follows a state that has one value per key, from now on. To mirror it, subscribe first, then take a snapshot, and
     * apply the updates to that.
     */
    Subscription<K, V> subscribe();
}
