package dev.weir.store;

import dev.weir.error.WeirException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/**
 * The file that names the current segment and says how much of it is committed, which tells damage from a torn tail.
 *
 * <p>It holds a {@link Head} twice. The base slot is written once, before the file is renamed into place, so it is
 * never torn. The latest slot is overwritten after each commit without a sync, so it may lag or be torn, but it never
 * claims more than is durable.
 */
final class HeadFile implements Closeable {
    private static final int FORMAT_VERSION = 1;
    private static final byte[] MAGIC = "WEIRHEAD".getBytes(StandardCharsets.US_ASCII);
    private static final int PREAMBLE_BYTES = 16;
    private static final int SLOT_BYTES = 24;
    private static final int BASE_SLOT = PREAMBLE_BYTES;
    /** In a page of its own, so that overwriting it cannot harm the base slot. */
    private static final int LATEST_SLOT = 4096;

    private static final int FILE_BYTES = LATEST_SLOT + SLOT_BYTES;

    private final DiskFile file;

    private HeadFile(DiskFile file) {
        this.file = file;
    }

    /** The folder's head, which is empty if Weir has written nothing there. */
    static Head read(StateFolder folder) throws IOException {
        // Listed first: a writer that is just starting makes the head before any segment.
        boolean hasSegments = !folder.segmentNumbers().isEmpty();
        ByteBuffer bytes = allocate(FILE_BYTES);
        try (DiskFile file = folder.disk().open(folder.head(), Disk.Access.READ)) {
            file.read(0, bytes);
        } catch (NoSuchFileException e) {
            if (hasSegments) {
                throw DamageException.missing(folder.head());
            }
            return Head.empty(0);
        }
        checkVersion(folder.head(), bytes.flip());
        return parse(folder.head(), bytes);
    }

    /** Atomically and durably gives the folder a new head file, and leaves it open. */
    static HeadFile replace(StateFolder folder, Head head) throws IOException {
        ByteBuffer bytes = allocate(FILE_BYTES);
        bytes.put(sealed(allocate(PREAMBLE_BYTES).put(MAGIC).putInt(FORMAT_VERSION)));
        bytes.put(slot(head)).position(LATEST_SLOT).put(slot(head));
        folder.removeNextHead();
        DiskFile file = folder.disk().open(folder.nextHead(), Disk.Access.CREATE);
        try {
            file.write(0, bytes.flip());
            file.sync();
            folder.disk().rename(folder.nextHead(), folder.head());
            folder.sync();
            return new HeadFile(file);
        } catch (IOException e) {
            IoAction.tidyUp(e, file::close);
            throw e;
        }
    }

    /** Records that more of the same segment has been synced. */
    void advance(Head head) throws IOException {
        file.write(LATEST_SLOT, slot(head));
    }

    void sync() throws IOException {
        file.sync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static void checkVersion(Path path, ByteBuffer bytes) {
        if (bytes.limit() < PREAMBLE_BYTES || !isSealed(bytes, 0, PREAMBLE_BYTES)) {
            throw new DamageException(path, 0, "it does not start as a head file does");
        }
        int version = bytes.getInt(MAGIC.length);
        if (version != FORMAT_VERSION) {
            throw new WeirException("The state file " + path + " has format version " + version
                    + ", and this release of Weir reads version " + FORMAT_VERSION
                    + ". Use a newer release, or run with --fresh to discard the state and start over.");
        }
    }

    private static Head parse(Path path, ByteBuffer bytes) {
        if (bytes.limit() < FILE_BYTES) {
            throw new DamageException(path, bytes.limit(), "the file is cut short");
        }
        if (!isSealed(bytes, BASE_SLOT, SLOT_BYTES)) {
            throw new DamageException(path, BASE_SLOT, "the checksum does not match");
        }
        bytes.position(isSealed(bytes, LATEST_SLOT, SLOT_BYTES) ? LATEST_SLOT : BASE_SLOT);
        return new Head(bytes.getLong(), bytes.getInt(), bytes.getLong());
    }

    private static ByteBuffer slot(Head head) {
        return sealed(allocate(SLOT_BYTES)
                .putLong(head.segment())
                .putInt(head.epoch())
                .putLong(head.length()));
    }

    /** Ends the buffer with the checksum of what it holds, and flips it. */
    private static ByteBuffer sealed(ByteBuffer bytes) {
        return bytes.putInt(checksum(bytes, 0, bytes.position())).flip();
    }

    private static boolean isSealed(ByteBuffer bytes, int offset, int length) {
        int content = length - Integer.BYTES;
        return bytes.getInt(offset + content) == checksum(bytes, offset, content);
    }

    private static int checksum(ByteBuffer bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(offset, length));
        return (int) crc.getValue();
    }

    private static ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
