package dev.weir.engine.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;

/**
 * Reads what is spilled for one key: the encoded key, and then a part for each table that has rows. A page of a large
 * collection has the same form, with one part.
 *
 * <p>A part is the table's number, the number of rows, and two columns: their sub-keys and their values. A part without
 * rows stands for a collection that is in {@link Pages}, and has their directory for its values.
 */
final class KeyRecord {
    private final ByteReader in;
    final byte[] key;
    int table;
    int rows;
    byte[] subKeys = {};
    byte[] values = {};

    KeyRecord(byte[] bytes) {
        this.in = new ByteReader(bytes);
        this.key = in.readSizedBytes();
    }

    /** Reads the next part into the fields, and returns whether there was one. */
    boolean nextPart() {
        if (!in.hasRemaining()) {
            return false;
        }
        table = in.readVarInt();
        rows = in.readVarInt();
        subKeys = in.readSizedBytes();
        values = in.readSizedBytes();
        return true;
    }

    static void begin(byte[] encodedKey, ByteWriter out) {
        out.truncate(0);
        out.writeSizedBytes(encodedKey);
    }

    static void addPart(int table, Parcel part, ByteWriter out) {
        out.writeVarInt(table);
        out.writeVarInt(part.rows);
        addColumn(part.subKeys, out);
        addColumn(part.values, out);
    }

    private static void addColumn(ByteWriter column, ByteWriter out) {
        out.writeVarInt(column.size());
        out.writeBytes(column.array(), 0, column.size());
    }
}
