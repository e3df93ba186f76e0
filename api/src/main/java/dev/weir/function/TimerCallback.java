package dev.weir.function;

/** What a timer calls. The state handles point at {@code key} meanwhile. */
@FunctionalInterface
public interface TimerCallback<K, O> {
    void onTimer(K key, Output<O> out) throws Exception;
}
