package dev.weir.engine.state;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.codec.KeyEquality;
import dev.weir.type.DataType;

/**
 * How keys of one type are handled. Each key has a 64-bit <em>code</em>. A whole number is its own code and is never
 * kept as an object; any other key's code is its hash, and the object travels beside it.
 */
public final class KeyFormat {
    private final boolean numeric;
    private final boolean narrow;
    private final KeyEquality<Object> equality;
    private final Freezer<Object> freezer;
    private final Codec<Object> codec;

    @SuppressWarnings("unchecked")
    public KeyFormat(DataType<?> keyType) {
        DataType<Object> type = (DataType<Object>) keyType;
        this.narrow = keyType.equals(DataType.INT);
        this.numeric = narrow || keyType.equals(DataType.LONG);
        this.equality = KeyEquality.of(type);
        this.freezer = Freezer.of(type);
        this.codec = Codec.of(type);
    }

    public boolean isNumeric() {
        return numeric;
    }

    public KeyEquality<Object> equality() {
        return equality;
    }

    public long codeOf(Object key) {
        return numeric ? ((Number) key).longValue() : equality.hash(key);
    }

    public int hashOf(long code) {
        return numeric ? KeyEquality.hashLong(code) : (int) code;
    }

    /** The numeric key with this code. */
    public Object box(long code) {
        return narrow ? Boxes.ofInt((int) code) : Boxes.ofLong(code);
    }

    Freezer<Object> freezer() {
        return freezer;
    }

    Codec<Object> codec() {
        return codec;
    }
}
