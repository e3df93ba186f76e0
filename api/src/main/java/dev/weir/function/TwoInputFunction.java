package dev.weir.function;

/**
 * Handles the events of two streams with the same key, which share that key's state and timers. Each stream's events
 * keep their order; how the two interleave is not fixed. The watermark is the lesser of the two, and a stream without
 * timestamps does not hold it back.
 *
 * @param <K> the key
 * @param <A> the events of the stream on which {@code process} is called
 * @param <B> the events of the other stream
 * @param <O> the results
 */
public abstract class TwoInputFunction<K, A, B, O> extends KeyedFunction<K, O> {
    protected TwoInputFunction() {
        super(TwoInputCalls.TEMPLATE);
    }

    protected abstract void onLeft(K key, A event, Output<O> out) throws Exception;

    protected abstract void onRight(K key, B event, Output<O> out) throws Exception;
}
