package dev.weir.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** An open file of a {@link Disk}. Its changes are durable only after {@link #sync}. */
public interface DiskFile extends Closeable {
    long size() throws IOException;

    /** Reads from an offset until the buffer is full or the file ends. */
    void read(long offset, ByteBuffer into) throws IOException;

    /** Writes all of the buffer's remaining bytes at an offset. */
    void write(long offset, ByteBuffer from) throws IOException;

    /** Cuts the file to a size, if it is longer. */
    void truncate(long size) throws IOException;

    /**
     * Makes the contents and the size durable. After a failure the unsynced bytes may still be readable, yet no later
     * sync will store them unless they are written again.
     */
    void sync() throws IOException;
}
