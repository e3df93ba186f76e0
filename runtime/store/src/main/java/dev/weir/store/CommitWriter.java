package dev.weir.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes one commit at the end of a segment, through a buffer of fixed size. A small commit is one write. */
final class CommitWriter {
    private static final int BUFFER_BYTES = 256 * 1024;
    private static final byte[] NONE = {};

    private final Segment segment;
    private final int epoch;
    private final ByteBuffer buffer;
    private final long[] addedBytes;
    /** The file offset of the buffer's first byte. */
    private long bufferOffset;

    /** Starts a commit. A segment's first starts with its table list. */
    CommitWriter(Segment segment, int epoch, ByteBuffer buffer) throws IOException {
        this.segment = segment;
        this.epoch = epoch;
        this.buffer = buffer.clear();
        addedBytes = new long[segment.tables().size()];
        bufferOffset = segment.length();
        if (segment.length() == 0) {
            writeFrame(Frame.TABLES, 0, 0, NONE, NONE, segment.tables().encode());
        }
    }

    /** A buffer that one commit after another can use. */
    static ByteBuffer newBuffer() {
        return ByteBuffer.allocateDirect(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    void write(Block block) throws IOException {
        int table = segment.tables().indexOf(block.table());
        int type = Frame.typeOf(block.op());
        addedBytes[table] += writeFrame(type, table, block.rows(), block.keys(), block.subKeys(), block.values());
    }

    /** Writes the last blocks, syncs, and returns the segment that includes this commit. */
    Segment commit(Iterable<Block> blocks) throws IOException {
        for (Block block : blocks) {
            write(block);
        }
        writeFrame(Frame.COMMIT, 0, 0, NONE, NONE, NONE);
        flush();
        segment.file().io().sync();
        return segment.withCommit(bufferOffset, addedBytes);
    }

    private long writeFrame(int type, int table, int rows, byte[] keys, byte[] subKeys, byte[] values)
            throws IOException {
        int checksum = Frame.checksum(keys, subKeys, values);
        Frame frame = new Frame(type, table, epoch, rows, keys.length, subKeys.length, values.length, checksum);
        if (buffer.remaining() < Frame.HEADER_BYTES) {
            flush();
        }
        frame.write(buffer, segment.file().number(), bufferOffset + buffer.position());
        writeColumn(keys);
        writeColumn(subKeys);
        writeColumn(values);
        return frame.bytes();
    }

    private void writeColumn(byte[] column) throws IOException {
        for (int done = 0; done < column.length; ) {
            if (!buffer.hasRemaining()) {
                flush();
            }
            int count = Math.min(buffer.remaining(), column.length - done);
            buffer.put(column, done, count);
            done += count;
        }
    }

    private void flush() throws IOException {
        int count = buffer.position();
        segment.file().io().write(bufferOffset, buffer.flip());
        bufferOffset += count;
        buffer.clear();
    }
}
