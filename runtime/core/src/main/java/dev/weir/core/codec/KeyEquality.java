package dev.weir.core.codec;

import dev.weir.type.DataType;

/**
 * Compares keys by their content, whatever their own {@code equals} says: byte arrays by their bytes, 1.0 equal to 1.00,
 * sets and maps in any order. Keys must fit their type. Thread-safe.
 */
public interface KeyEquality<T> {
    /** @throws dev.weir.error.PipelineException if the type is nullable or has a floating-point number anywhere in it */
    @SuppressWarnings("unchecked")
    static <T> KeyEquality<T> of(DataType<T> type) {
        return (KeyEquality<T>) KeyEqualities.of(type);
    }

    /** The hash of a long or an int key. */
    static int hashLong(long key) {
        long mixed = (key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> 32);
    }

    /** Well mixed in all 32 bits, the same on every JVM, and the same when the key is read without its class. */
    int hash(T key);

    boolean equal(T a, T b);

    /** Bytes that are equal exactly when the keys are. They give an order to keys whose hashes collide. */
    byte[] canonical(T key);
}
