package dev.weir.function;

/** What a timer, a visit or the end of input calls. The state handles point at {@code key} meanwhile. */
@FunctionalInterface
public interface TimerCallback<K, O> {
    void onTimer(K key, Output<O> out) throws Exception;
}
