package dev.weir.connector;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * Cuts one split into chunks. This is the serial part of reading, so it should only fetch bytes and find record
 * boundaries, and leave decoding to {@link Chunk#parse}.
 */
public interface SplitReader<T, P> extends Closeable {
    /**
     * The next chunk, of at most {@code maxRecords} records, or empty if none is ready. Does not wait for input to
     * arrive. A chunk may hold no records and only move the position.
     *
     * @throws OutageException to be polled again after a pause, during which the split does not count as idle
     */
    Optional<Chunk<T, P>> poll(int maxRecords) throws IOException;

    /** Asked after an empty poll: whether the split is over, and not merely caught up. */
    boolean hasEnded();

    /**
     * Asked after an empty poll of a split that has not ended: whether it is known to hold nothing more for now. Say no
     * while records are being fetched or the server cannot be reached, so that the split is not taken for idle.
     */
    default boolean isCaughtUp() {
        return true;
    }

    @Override
    default void close() throws IOException {}
}
