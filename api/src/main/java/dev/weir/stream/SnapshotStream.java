package dev.weir.stream;

/** The entries of a state's snapshots. Each snapshot shows a key once. */
public interface SnapshotStream<K, V> extends KeyedStream<K, V>, Flushable<K, V> {
    /** The keys of each snapshot, no longer grouped. */
    EventStream<K> keys();
}
