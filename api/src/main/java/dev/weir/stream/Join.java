package dev.weir.stream;

import dev.weir.window.Windows;
import java.time.Duration;

/**
 * Two streams with timestamps and the same keys, about to be joined. Its methods say which elements of a key are partners.
 *
 * @param <L> the left stream's elements
 * @param <R> the right stream's
 */
public interface Join<K, L, R> {
    /**
     * A right element is a left one's partner if its time is {@code from} to {@code to} later, both included. Either may
     * be negative. A pair's result has the later of the two timestamps, and that of an element without a partner has its
     * own. An element behind the watermark goes to {@code weir_rejected}.
     */
    Partners<K, L, R> between(Duration from, Duration to);

    /**
     * The elements that share a window are partners. Their results come when it closes, with its last millisecond as
     * their timestamp. The windows take no allowed lateness or early results.
     */
    Partners<K, L, R> window(Windows windows);
}
