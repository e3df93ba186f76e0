package dev.weir.store;

import dev.weir.error.WeirException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Copies a segment's whole commits to a folder of their own. */
final class Backup {
    private static final int BUFFER_BYTES = 1 << 20;

    private Backup() {}

    /** The head comes last, so a copy that was cut off is known for damaged, and never taken for an empty state. */
    @SuppressWarnings("try") // The lock is only held.
    static void write(Segment segment, StateFolder target) throws IOException {
        requireEmpty(target);
        try (Closeable lock = target.lock();
                DiskFile copy = target.disk().open(target.segment(segment.file().number()), Disk.Access.CREATE)) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(BUFFER_BYTES);
            for (long offset = 0; offset < segment.length(); offset += BUFFER_BYTES) {
                segment.file().io().read(offset, buffer.clear().limit((int)
                        Math.min(BUFFER_BYTES, segment.length() - offset)));
                copy.write(offset, buffer.flip());
            }
            copy.sync();
            Head head = new Head(segment.file().number(), 0, segment.length());
            Segment.verify(new SegmentFile(head.segment(), target.segment(head.segment()), copy), head);
            target.sync();
            HeadFile.replace(target, head).close();
        }
    }

    private static void requireEmpty(StateFolder target) throws IOException {
        target.disk().createFolder(target.path());
        if (!target.disk().list(target.path()).isEmpty()) {
            throw new WeirException("The folder " + target.path() + " is not empty. Name a new one for each backup.");
        }
    }
}
