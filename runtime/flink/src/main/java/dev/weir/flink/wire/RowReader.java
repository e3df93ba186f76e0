package dev.weir.flink.wire;

import dev.weir.core.codec.ByteReader;

/** Reads what a {@link RowWriter} wrote. */
final class RowReader extends ByteReader {
    private String[] texts = {};

    /** Takes the next so many bytes of a parcel. */
    RowReader(ByteReader parcel, int length) {
        super(parcel, length);
    }

    @Override
    public String readString() {
        int slot = readShort();
        if (slot < RowWriter.NEW_TEXT) {
            return texts[slot];
        }
        if (texts.length == 0) {
            texts = new String[RowWriter.SLOTS];
        }
        String text = super.readString();
        texts[slot - RowWriter.NEW_TEXT] = text;
        return text;
    }
}
