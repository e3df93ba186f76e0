package dev.weir.store;

import dev.weir.store.Block.Op;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The header of a frame, the unit of a segment. Three columns of the given lengths follow it.
 *
 * <p>The header has a checksum of its own, so its lengths can be trusted and its columns skipped unread. That checksum
 * also covers the frame's place, so a frame is valid nowhere else.
 *
 * @param type {@link #TABLES}, {@link #COMMIT} or a block's operation
 * @param table a block's table, as an index into the segment's table list
 * @param checksum that of the three columns
 */
record Frame(int type, int table, int epoch, int rows, int keyBytes, int subKeyBytes, int valueBytes, int checksum) {
    static final int HEADER_BYTES = 32;
    static final int MAX_TABLES = 1 << Character.SIZE;

    /** A segment's first frame, whose value column is the table list. */
    static final int TABLES = 1;
    /** Ends a commit. */
    static final int COMMIT = 2;

    private static final int FIRST_OP = 3;
    private static final List<Op> OPS = List.of(Op.PUT, Op.DELETE, Op.DELETE_KEY);
    private static final int CHECKED_BYTES = HEADER_BYTES - Integer.BYTES;

    static int typeOf(Op op) {
        return FIRST_OP + OPS.indexOf(op);
    }

    static int checksum(byte[] keys, byte[] subKeys, byte[] values) {
        CRC32C crc = new CRC32C();
        crc.update(keys);
        crc.update(subKeys);
        crc.update(values);
        return (int) crc.getValue();
    }

    /** Takes a header from a little-endian buffer. Null if it is not one that was written at this place. */
    static @Nullable Frame read(ByteBuffer in, long segment, long offset) {
        int expected = headerChecksum(in, in.position(), segment, offset);
        Frame frame = new Frame(
                in.getChar(),
                in.getChar(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt(),
                in.getInt());
        return in.getInt() == expected ? frame : null;
    }

    void write(ByteBuffer out, long segment, long offset) {
        int start = out.position();
        out.putChar((char) type).putChar((char) table).putInt(epoch).putInt(rows);
        out.putInt(keyBytes).putInt(subKeyBytes).putInt(valueBytes).putInt(checksum);
        out.putInt(headerChecksum(out, start, segment, offset));
    }

    boolean isBlock() {
        return type >= FIRST_OP;
    }

    Op op() {
        return OPS.get(type - FIRST_OP);
    }

    long columnBytes() {
        return (long) keyBytes + subKeyBytes + valueBytes;
    }

    long bytes() {
        return HEADER_BYTES + columnBytes();
    }

    private static int headerChecksum(ByteBuffer buffer, int start, long segment, long offset) {
        ByteBuffer checked = ByteBuffer.allocate(2 * Long.BYTES + CHECKED_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        checked.putLong(segment).putLong(offset).put(checked.position(), buffer, start, CHECKED_BYTES);
        CRC32C crc = new CRC32C();
        crc.update(checked.array());
        return (int) crc.getValue();
    }
}
