package dev.weir.store;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds a folder's last commit without its lock, while a writer may be appending, compacting or starting over. */
final class LastCommit {
    private LastCommit() {}

    /** Null if the folder holds no commit. What it returns is checked and durable. */
    static @Nullable Segment open(StateFolder folder) throws IOException {
        Head head = HeadFile.read(folder);
        while (true) {
            // The writer may have renamed this head into place and not yet made that durable.
            folder.sync();
            try {
                return head.isEmpty() ? null : openSegment(folder, head);
            } catch (DamageException e) {
                Head now = HeadFile.read(folder);
                if (!now.isEmpty() && now.segment() == head.segment()) {
                    throw e;
                }
                // A compaction or a fresh start removed the segment before it could be opened.
                head = now;
            }
        }
    }

    private static Segment openSegment(StateFolder folder, Head head) throws IOException {
        SegmentFile file = SegmentFile.open(folder, head.segment(), Disk.Access.READ);
        try {
            Segment whole = Segment.verify(file, head).withTail(head.epoch());
            if (whole.length() > head.length()) {
                file.io().sync();
            }
            return whole;
        } catch (IOException | RuntimeException e) {
            IoAction.tidyUp(e, file.io()::close);
            throw e;
        }
    }
}
