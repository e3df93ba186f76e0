package dev.weir.flink.wire;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.KeyEquality;
import org.jspecify.annotations.Nullable;

/**
 * Writes a parcel's rows, in which a text that comes again is only a number. Keys, and fields such as a country or a
 * status, so cross once a parcel, and the receiver makes one string for all their rows. {@link RowReader} reads them.
 */
final class RowWriter extends ByteWriter {
    static final int SLOTS = 1 << 10;

    /** Set beside a slot's number if the text follows, and is to take that slot. */
    static final int NEW_TEXT = SLOTS;

    /** A longer text is placed by a few of its characters, since hashing them all costs more than sending them. */
    private static final int MAX_HASHED_CHARS = 16;

    private @Nullable String @Nullable [] texts;

    RowWriter() {
        super(64);
    }

    @Override
    public void writeString(String text) {
        if (texts == null) {
            texts = new String[SLOTS];
        }
        int slot = KeyEquality.hashLong(sampleOf(text)) & (SLOTS - 1);
        if (text.equals(texts[slot])) {
            writeShort(slot);
        } else {
            texts[slot] = text;
            writeShort(NEW_TEXT | slot);
            super.writeString(text);
        }
    }

    private static long sampleOf(String text) {
        int length = text.length();
        if (length <= MAX_HASHED_CHARS) {
            return text.hashCode();
        }
        long end = (long) text.charAt(length - 1) << 16 | text.charAt(length - 2);
        return end << 32 | (long) text.charAt(length / 2) << 16 | (char) length;
    }

    /** The reader will not see the texts that are cut off. */
    @Override
    public void truncate(int size) {
        super.truncate(size);
        texts = null;
    }
}
