package dev.weir.connector;

import dev.weir.type.DataType;
import java.io.Serializable;

/** A table outside Weir, with a row per key, in which a function keeps state or looks things up. */
public interface ExternalTable extends Serializable {
    String name();

    ExternalStore store();

    /** How many of its rows each worker keeps in memory, besides those on their way to the table. */
    int cachedRows();

    /**
     * Makes one worker's access, which is not yet open. Refuses types that it cannot hold.
     *
     * @param writes false for look-ups
     */
    <K, V> TableAccess<K, V> access(DataType<K> keyType, DataType<V> valueType, boolean writes);
}
