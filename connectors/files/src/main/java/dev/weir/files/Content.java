package dev.weir.files;

import dev.weir.error.WeirException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The bytes of one input file, decompressed if it is gzip. Failures name the file. */
final class Content implements Closeable {
    private final Path path;
    private final InputStream input;

    private Content(Path path, FileChannel channel) throws IOException {
        this.path = path;
        this.input = isGzip(path, channel) ? GzipInput.open(path, channel) : Channels.newInputStream(channel);
    }

    static Content open(Path path) {
        try {
            if (LockedFile.isLockedHere(path)) {
                throw new WeirException(
                        "The input " + path + " is also this run's output. Write the output elsewhere.");
            }
            FileChannel channel = FileChannel.open(path);
            try {
                return new Content(path, channel);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw FileErrors.cannotRead(path, e);
        }
    }

    private static boolean isGzip(Path path, FileChannel channel) throws IOException {
        ByteBuffer magic = ByteBuffer.allocate(Short.BYTES);
        channel.read(magic, 0);
        return magic.getShort(0) == 0x1F8B || path.toString().endsWith(".gz");
    }

    Path path() {
        return path;
    }

    /** Returns fewer bytes than asked for only at the end of the file. */
    int read(byte[] bytes, int offset, int length) {
        try {
            return input.readNBytes(bytes, offset, length);
        } catch (IOException e) {
            throw FileErrors.cannotRead(path, e);
        }
    }

    /** Moves from the start to a position, taking the bytes before it on trust. */
    void skipTo(FilePosition position) {
        try {
            input.skipNBytes(position.offset());
        } catch (IOException e) {
            throw FileErrors.cannotRead(path, e);
        }
    }

    /** Moves from the start to a position, and tells whether the bytes before it are those that were read then. */
    boolean verifyTo(FilePosition position) {
        try {
            return Checksums.matches(input, position.offset(), position.checksum());
        } catch (IOException e) {
            throw FileErrors.cannotRead(path, e);
        }
    }

    /** About how much of the file on disk lies before an offset that was read lately. */
    long storedBytesBefore(long offset) {
        return input instanceof GzipInput gzip ? gzip.compressedBytesRead() : offset;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
