package dev.weir.store;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Finds the last whole commit of a segment that a writer left in any condition, and makes that commit its end. */
final class Recovery {
    private static final int REWRITE_BYTES = 256 * 1024;

    private Recovery() {}

    /** Changes nothing if committed data is damaged. Otherwise all that it returns is durable. */
    static Segment recover(SegmentFile file, Head head) throws IOException {
        Segment confirmed = Segment.verify(file, head);
        Segment whole = confirmed.withTail(head.epoch());
        if (whole.length() > confirmed.length()) {
            rewrite(file.io(), confirmed.length(), whole.length());
            // Checked again, since a page that was only cached may have been evicted before it was rewritten.
            whole = confirmed.withTail(head.epoch());
        }
        file.io().truncate(whole.length());
        file.io().sync();
        return whole;
    }

    /**
     * Writes bytes over themselves. A commit that the head does not confirm may be one whose sync failed. Linux then
     * keeps its pages readable but marks them clean, so another sync alone would succeed and store nothing.
     */
    private static void rewrite(DiskFile file, long from, long to) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(REWRITE_BYTES, to - from));
        for (long offset = from; offset < to; offset += buffer.capacity()) {
            file.read(offset, buffer.clear().limit((int) Math.min(buffer.capacity(), to - offset)));
            file.write(offset, buffer.flip());
        }
    }
}
