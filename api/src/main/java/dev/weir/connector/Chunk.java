package dev.weir.connector;

/**
 * Consecutive records of a split, fetched but not yet decoded. Chunks are parsed in parallel, on any thread, and stay
 * valid after their reader is closed, until they are released.
 */
public interface Chunk<T, P> {
    /** The position from which reading goes on after this chunk. */
    P end();

    /**
     * The source's own promise that no later record of this split has an earlier timestamp, in milliseconds since 1970;
     * {@link Long#MIN_VALUE} if it makes none. After this chunk the split's watermark is at least that, whatever the
     * delay of {@code withTimestamps}. A chunk without records can so move time on a quiet split. The promise is
     * committed with the position, a lower one changes nothing, and a stream without timestamps ignores it.
     */
    default long watermark() {
        return Long.MIN_VALUE;
    }

    /**
     * About how much memory its records take, the same each time it is asked. Reading pauses while the chunks in
     * flight hold too much, so a source whose records may be large should say.
     */
    default long bytes() {
        return 0;
    }

    /** Decodes each record in order, and does so again if called again. What {@code out} throws must pass through. */
    void parse(Records<T> out);

    /** Where a user finds the record that {@link #parse} numbered {@code index}, such as {@code orders.jsonl:17}. */
    String place(int index);

    /** That record as it stood in the input. */
    String text(int index);

    /** Whether {@link #text} lost nothing of a record that was rejected, as it would of one too long or not in UTF-8. */
    default boolean hasWholeText(int index) {
        return true;
    }

    /** Says that no further call will come, so that buffers can be reused. Not every chunk is released. */
    default void release() {}
}
