package dev.weir.function;

/**
 * Handles a keyed stream's events with state and timers that belong to the event's key.
 *
 * @param <K> the key
 * @param <I> the events
 * @param <O> the results
 */
public abstract class StatefulFunction<K, I, O> extends KeyedFunction<K, O> {
    protected StatefulFunction() {
        super(StatefulCalls.TEMPLATE);
    }

    protected abstract void onEvent(K key, I event, Output<O> out) throws Exception;
}
