package dev.weir.store;

/**
 * One kind of change to some rows of one table. Blocks apply in order, and so do the rows of a block.
 *
 * <p>Each array holds its column's values for all {@code rows} rows, one after another in the column's codec, and is
 * empty where the table or the operation has no use for it. The arrays are not copied.
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are large and are never compared.
public record Block(String table, Op op, int rows, byte[] keys, byte[] subKeys, byte[] values) {
    /** What a block does with each of its rows. */
    public enum Op {
        /** Sets the value at a key, or at a key and sub-key. */
        PUT,
        /** Removes the value at a key, or at a key and sub-key. */
        DELETE,
        /** Removes every sub-key of a key. */
        DELETE_KEY
    }

    /** The size of its columns. */
    public long bytes() {
        return (long) keys.length + subKeys.length + values.length;
    }
}
