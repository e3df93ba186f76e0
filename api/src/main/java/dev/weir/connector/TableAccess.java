package dev.weir.connector;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's way into an {@link ExternalTable}. It only reads: changes reach the table through a commit. */
public interface TableAccess<K, V> extends Closeable {
    /** Connects, and refuses a table that does not fit. */
    void open() throws IOException;

    /**
     * Reads the rows of distinct keys, and hands over each with its key's index. A key without a row is left out.
     *
     * @throws OutageException to be asked again after a pause
     */
    void load(List<K> keys, Records<V> rows) throws IOException;

    /** Throws if the table would refuse or alter this key. */
    void checkKey(K key);

    /** Throws if the table would refuse or alter this value. */
    void checkValue(V value);

    /** Whether the table holds these two alike. Null stands for no row. */
    boolean isSame(@Nullable V one, @Nullable V other);

    /** Describes a change for the {@link ExternalStore#sink}. Null stands for no row. */
    byte[] change(K key, @Nullable V lastSeen, @Nullable V value);
}
