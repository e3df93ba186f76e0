package dev.weir.benchmarks.host;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** What the disk asks for an increment: the key is appended to a file, whose data is then synced. */
final class BareLog implements Counters {
    private final FileChannel channel;
    private final ByteBuffer entry = ByteBuffer.allocateDirect(Long.BYTES);

    BareLog(Path file) throws IOException {
        channel = FileChannel.open(file, CREATE_NEW, WRITE);
    }

    @Override
    public synchronized void increment(long key) throws IOException {
        channel.write(entry.clear().putLong(key).flip());
        channel.force(false);
    }

    @Override
    public long total() throws IOException {
        return channel.size() / Long.BYTES;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
