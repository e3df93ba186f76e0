package dev.weir.stream;

import dev.weir.window.WindowResult;

/**
 * Each key's results per window. A flush gets the values with which a window closed, so early and late results play no
 * part in it, and what it emits has the window's last millisecond as its timestamp. Sessions cannot be flushed.
 */
public interface WindowResults<K, V> extends KeyedStream<K, WindowResult<V>>, Flushable<K, V> {}
