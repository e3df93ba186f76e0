package dev.weir.store.spill;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map of bytes that lasts for one run: nothing in it need survive a crash. Keys compare as unsigned bytes. Any
 * thread may call it, and a fault of the disk is thrown as a {@link dev.weir.error.WeirException}.
 */
public interface SpillStore extends AutoCloseable {
    /** @param value null to remove the key */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Entry(byte[] key, byte @Nullable [] value) {}

    /** Entries in the order of their keys. It may pass from one thread to another. */
    interface Scan extends AutoCloseable {
        /** Moves to the next entry, which is at first the first, and returns whether there is one. */
        boolean next();

        byte[] key();

        byte[] value();

        @Override
        void close();
    }

    /** The value of each key, or null where there is none. */
    List<byte @Nullable []> get(List<byte[]> keys);

    /** Of several entries with one key, the last stands. The list may be reordered. */
    void write(List<Entry> entries);

    /** The entries from {@code from} up to, but without, {@code to}, as they are now: later writes do not show. */
    Scan scan(byte[] from, byte[] to);

    /** Closes any scans that are still open too. No other call may be in progress. */
    @Override
    void close();
}
