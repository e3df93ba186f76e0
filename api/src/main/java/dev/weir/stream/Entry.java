package dev.weir.stream;

/** A value with its key. */
public record Entry<K, V>(K key, V value) {}
