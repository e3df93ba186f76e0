package dev.weir.core.build;

import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;

/** A keyed state while its pipeline is being defined: the streams that can be drawn from it. */
record PlannedState<K, V>(KeyedStream<K, V> atEnd, KeyedStream<K, V> expired) implements KeyedState<K, V> {}
