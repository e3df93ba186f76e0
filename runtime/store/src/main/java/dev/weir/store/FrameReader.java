package dev.weir.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * Reads a stretch of a segment frame by frame, and throws {@link DamageException} at whatever fails its checksum. After
 * {@link #next}, a frame's columns may be read or verified, once; otherwise they are skipped.
 */
final class FrameReader {
    private static final int BUFFER_BYTES = 256 * 1024;
    /** Enough to read many small frames at once, and little to waste when a large one is skipped. */
    private static final int READ_AHEAD_BYTES = 16 * 1024;

    private final SegmentFile file;
    private final ByteBuffer buffer;
    /** The file offset of the buffer's first byte. */
    private long bufferOffset;

    private long frameStart;
    private long frameEnd;

    FrameReader(SegmentFile file, long from, long to) {
        this.file = file;
        int capacity = (int) Math.max(Frame.HEADER_BYTES, Math.min(BUFFER_BYTES, to - from));
        buffer = ByteBuffer.allocateDirect(capacity)
                .order(ByteOrder.LITTLE_ENDIAN)
                .limit(0);
        bufferOffset = from;
        frameEnd = from;
    }

    /** The offset at which the current frame ends. */
    long end() {
        return frameEnd;
    }

    Frame next() throws IOException {
        frameStart = frameEnd;
        if (frameStart + Frame.HEADER_BYTES <= bufferOffset + buffer.limit()) {
            buffer.position((int) (frameStart - bufferOffset));
        } else {
            fill(frameStart, Frame.HEADER_BYTES);
        }
        Frame frame = Frame.read(buffer, file.number(), frameStart);
        if (frame == null) {
            throw damage("the checksum of a frame's header does not match");
        }
        frameEnd = frameStart + frame.bytes();
        return frame;
    }

    /** Goes back or forward to the frame at an offset. */
    Frame at(long offset) throws IOException {
        buffer.limit(0);
        bufferOffset = offset;
        frameEnd = offset;
        return next();
    }

    Block readBlock(Frame frame, String table) throws IOException {
        byte[] keys = column(frame.keyBytes());
        byte[] subKeys = column(frame.subKeyBytes());
        byte[] values = column(frame.valueBytes());
        check(frame, Frame.checksum(keys, subKeys, values));
        return new Block(table, frame.op(), frame.rows(), keys, subKeys, values);
    }

    /** Reads a frame that has only a value column. */
    byte[] readValues(Frame frame) throws IOException {
        byte[] values = column(frame.valueBytes());
        check(frame, Frame.checksum(new byte[0], new byte[0], values));
        return values;
    }

    /** Checks a frame's columns without keeping them. */
    void verify(Frame frame) throws IOException {
        CRC32C crc = new CRC32C();
        for (long left = frame.columnBytes(); left > 0; ) {
            int count = available(left);
            int limit = buffer.limit();
            crc.update(buffer.limit(buffer.position() + count));
            buffer.limit(limit);
            left -= count;
        }
        check(frame, (int) crc.getValue());
    }

    DamageException damage(String problem) {
        return new DamageException(file.path(), frameStart, problem);
    }

    private void check(Frame frame, int checksum) {
        if (checksum != frame.checksum()) {
            throw damage("the checksum of a frame of " + frame.bytes() + " bytes does not match");
        }
    }

    private byte[] column(int length) throws IOException {
        byte[] column = new byte[length];
        for (int done = 0; done < length; ) {
            int count = available(length - done);
            buffer.get(column, done, count);
            done += count;
        }
        return column;
    }

    /** Makes at least one of the wanted bytes available in the buffer, and says how many are. */
    private int available(long wanted) throws IOException {
        if (!buffer.hasRemaining()) {
            fill(bufferOffset + buffer.limit(), (int) Math.min(wanted, buffer.capacity()));
        }
        return (int) Math.min(wanted, buffer.remaining());
    }

    private void fill(long offset, int needed) throws IOException {
        bufferOffset = offset;
        buffer.clear().limit(Math.min(buffer.capacity(), Math.max(needed, READ_AHEAD_BYTES)));
        file.io().read(offset, buffer);
        if (buffer.flip().limit() < needed) {
            throw new DamageException(file.path(), file.io().size(), "the file is cut short");
        }
    }
}
