package dev.weir.stream;

import dev.weir.function.FunctionFactory;
import dev.weir.window.WindowFunction;

/**
 * Values grouped by key and by window. A window without events gives no result. An event that comes when all its
 * windows have closed, and their allowed lateness is over, goes to {@code weir_rejected}.
 */
public interface WindowedStream<K, V> {
    /** Counts the events of each key and window, as {@link #aggregate} would. */
    WindowResults<K, Long> count(String name);

    /**
     * Accumulates the values of each key and window. A result's timestamp is its window's last millisecond. Sessions
     * need an aggregate that has a merger, and with one, sliding windows share their work.
     */
    <A> WindowResults<K, A> aggregate(String name, Aggregate<? super V, A> aggregate);

    /** Calls a function with state and timers of its own for each key and window. Sessions are refused. */
    <R> KeyedStream<K, R> process(String name, FunctionFactory<? extends WindowFunction<K, ? super V, R>> function);
}
