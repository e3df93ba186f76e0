package dev.weir.connector;

/**
 * Consecutive records of a split, fetched but not yet decoded. Chunks are parsed in parallel, on any thread, and stay
 * valid after their reader is closed, until they are released.
 */
public interface Chunk<T, P> {
    /** The position from which reading goes on after this chunk. */
    P end();

    /** Decodes each record in order. What {@code out} throws must pass through. */
    void parse(Records<T> out);

    /** Where a user finds the record that {@link #parse} numbered {@code index}, such as {@code orders.jsonl:17}. */
    String place(int index);

    /** That record as it stood in the input. */
    String text(int index);

    /** Says that no further call will come, so that buffers can be reused. Not every chunk is released. */
    default void release() {}
}
