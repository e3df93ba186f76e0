package dev.weir.window;

import dev.weir.error.WeirException;
import dev.weir.function.KeyedFunction;
import dev.weir.function.Output;
import java.util.function.Supplier;

/**
 * Handles a windowed stream's events with state and timers that belong to one window of one key. An event is handled
 * once for each of its windows that has not expired.
 *
 * @param <K> the key
 * @param <I> the events
 * @param <O> the results
 */
public abstract class WindowFunction<K, I, O> extends KeyedFunction<K, O> {
    Supplier<?> currentWindow = () -> {
        throw new WeirException("There is no window in a constructor. Call window() while an event is being handled.");
    };

    protected WindowFunction() {
        super(WindowCalls.TEMPLATE);
    }

    protected abstract void onEvent(K key, I event, Output<O> out) throws Exception;

    /**
     * Called once when the watermark reaches the window's end plus the allowed lateness, after the timers that are due
     * by then. Its results' timestamp is the window's last millisecond. Afterwards the window's state is gone, and its
     * remaining timers do not fire.
     */
    protected void onExpiry(K key, Output<O> out) throws Exception {}

    /** The window that the current call is for. */
    protected final Window window() {
        return (Window) currentWindow.get();
    }
}
