package dev.weir.function;

/** What a timer of a family calls. The state handles point at {@code key} meanwhile. */
@FunctionalInterface
public interface TagCallback<K, T, O> {
    void onTimer(K key, T tag, Output<O> out) throws Exception;
}
