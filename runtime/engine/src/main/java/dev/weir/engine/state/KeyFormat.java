package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.Boxes;
import dev.weir.type.DataType;

/**
 * How keys of one type are handled. Each key has a 64-bit <em>code</em>. A whole number is its own code and is never
 * kept as an object. Any other key travels beside its code, which is its hash or, if negative, the key itself: a short
 * ASCII string is spelt out in it, and so is found without looking at any object.
 */
public final class KeyFormat {
    private static final int SPELT_CHARS = 8;

    private final boolean numeric;
    private final boolean narrow;
    private final KeyEquality<Object> equality;
    private final Freezer<Object> freezer;
    private final Codec<Object> codec;

    @SuppressWarnings("unchecked")
    public KeyFormat(DataType<?> keyType) {
        DataType<Object> type = (DataType<Object>) keyType;
        this.narrow = keyType.equals(DataType.INT);
        this.numeric = narrow || keyType.equals(DataType.LONG) || keyType.equals(DataType.UINT64);
        this.equality = KeyEquality.of(type);
        this.freezer = Freezer.of(type);
        this.codec = Codec.of(type);
    }

    public boolean isNumeric() {
        return numeric;
    }

    /** Whether the format is numeric, and this is a key of it. */
    boolean isNumber(Object key) {
        return narrow ? key instanceof Integer : numeric && key instanceof Long;
    }

    KeyEquality<Object> equality() {
        return equality;
    }

    public long codeOf(Object key) {
        if (numeric) {
            return ((Number) key).longValue();
        }
        long spelt = key instanceof String text ? spell(text) : 0;
        return spelt < 0 ? spelt : Integer.toUnsignedLong(equality.hash(key));
    }

    /** The sign bit, the length and seven bits a character; or 0 if the text does not fit. */
    private static long spell(String text) {
        int last = text.length() - 1;
        if (last < 0 || last >= SPELT_CHARS) {
            return 0;
        }
        long code = last;
        int allChars = 0;
        // Repeating the last character costs less than mispredicting where the text ends.
        for (int index = 0; index < SPELT_CHARS; index++) {
            char next = text.charAt(Math.min(index, last));
            code = code << 7 | next;
            allChars |= next;
        }
        return allChars < 128 ? code | Long.MIN_VALUE : 0;
    }

    /** The numeric key with this code. */
    public Object box(long code) {
        return narrow ? Boxes.ofInt((int) code) : Boxes.ofLong(code);
    }

    public Object keyAt(Keys keys, int row) {
        return isNumeric() ? box(keys.codes[row]) : requireNonNull(keys.objects[row]);
    }

    Freezer<Object> freezer() {
        return freezer;
    }

    Codec<Object> codec() {
        return codec;
    }
}
