package dev.weir.host;

import java.util.Optional;

/** A key's value as a commit left it; empty if the key was removed. */
public record Update<K, V>(K key, Optional<V> value) {}
