package dev.weir.admin;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.error.WeirException;
import dev.weir.store.StoredRow;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The rows of an import, in a temporary file that goes with the process. One reading at a time, after the last add. */
final class Spool implements AutoCloseable {
    /** @param number where the row stood in the user's file */
    record Numbered(long number, StoredRow row) {}

    private final TableCodec codec;
    private final FileChannel file;
    private final DataOutputStream out;
    private final ByteWriter encoded = new ByteWriter(256);
    private long rows;
    private long bytes;

    Spool(TableCodec codec) {
        this.codec = codec;
        try {
            this.file = FileChannel.open(
                    Files.createTempFile("weir-import", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
        this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    }

    /** Returns a reader of the row's stored key, sub-key and value, valid until the next add. */
    ByteReader add(long number, StoredRow row) {
        encoded.truncate(0);
        codec.write(row, encoded, encoded, encoded);
        try {
            out.writeLong(number);
            out.writeInt(encoded.size());
            out.write(encoded.array(), 0, encoded.size());
        } catch (IOException e) {
            throw failure(e);
        }
        rows++;
        bytes += encoded.size();
        return new ByteReader(encoded.array(), 0, encoded.size());
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    Stream<Numbered> read() {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
            return LongStream.range(0, rows).mapToObj(unused -> next(in));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Numbered next(DataInputStream in) {
        try {
            long number = in.readLong();
            ByteReader row = new ByteReader(in.readNBytes(in.readInt()));
            return new Numbered(number, codec.read(row, row, row));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static WeirException failure(IOException cause) {
        return new WeirException(
                "Cannot keep the rows in a temporary file: " + cause + ". Make room in "
                        + System.getProperty("java.io.tmpdir") + ".",
                cause);
    }
}
