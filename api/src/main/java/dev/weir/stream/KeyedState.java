package dev.weir.stream;

/** A live map from key to value, stored as the table of its name. */
public interface KeyedState<K, V> {
    /** Each key's last value, once, when the input has ended. The stream has no timestamps. */
    KeyedStream<K, V> atEnd();

    /** Each value that expires, as it goes. Without an expiry there are none. */
    KeyedStream<K, V> expired();
}
