package dev.weir.function;

import java.io.Serializable;

/** Turns a key and its value into a new value, which is never null. */
@FunctionalInterface
public interface KeyedMapper<K, V, R> extends Serializable {
    R apply(K key, V value) throws Exception;
}
