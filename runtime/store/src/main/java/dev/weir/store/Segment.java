package dev.weir.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The whole commits at the start of a segment file: a full image, then deltas. It never changes. */
final class Segment {
    /** Takes blocks from a replay. */
    interface BlockConsumer {
        void accept(Block block) throws IOException;
    }

    /** A block's header and where it is. The image is the segment's first commit. */
    record PlacedFrame(Frame frame, long offset, boolean inImage) {}

    private final SegmentFile file;
    private final TableList tables;
    private final long length;
    private final long[] tableBytes;

    private Segment(SegmentFile file, TableList tables, long length, long[] tableBytes) {
        this.file = file;
        this.tables = tables;
        this.length = length;
        this.tableBytes = tableBytes;
    }

    /** A segment whose first commit is still to be written or read. */
    static Segment start(SegmentFile file, TableList tables) {
        return new Segment(file, tables, 0, new long[tables.size()]);
    }

    /** Checks every byte that the head vouches for. */
    static Segment verify(SegmentFile file, Head head) throws IOException {
        FrameReader frames = new FrameReader(file, 0, head.length());
        Segment segment = start(file, TableList.decode(frames.readValues(frames.next())));
        while (segment.length < head.length()) {
            segment = segment.withNextCommit(frames, frame -> true);
        }
        return segment;
    }

    /**
     * Adds the whole commits that follow, which a crash kept from being recorded in the head. A frame of another epoch
     * is a remnant of a tail that was discarded before.
     */
    Segment withTail(int epoch) throws IOException {
        long size = file.io().size();
        FrameReader frames = new FrameReader(file, length, size);
        Segment segment = this;
        try {
            while (segment.length < size) {
                segment = segment.withNextCommit(frames, frame -> frame.epoch() == epoch);
            }
            return segment;
        } catch (DamageException tornTail) {
            return segment;
        }
    }

    /** Adds a commit that ends at {@code end} and holds so many bytes of each table. */
    Segment withCommit(long end, long[] addedBytes) {
        long[] sums = tableBytes.clone();
        for (int table = 0; table < sums.length; table++) {
            sums[table] += addedBytes[table];
        }
        return new Segment(file, tables, end, sums);
    }

    void replay(Predicate<String> wanted, BlockConsumer consumer) throws IOException {
        List<Table> list = tables.list();
        boolean[] selected = new boolean[list.size()];
        boolean any = false;
        for (int table = 0; table < selected.length; table++) {
            selected[table] =
                    tableBytes[table] > 0 && wanted.test(list.get(table).name());
            any |= selected[table];
        }
        if (!any) {
            return;
        }
        FrameReader frames = new FrameReader(file, 0, length);
        while (frames.end() < length) {
            Frame frame = frames.next();
            if (frame.isBlock() && selected[frame.table()]) {
                consumer.accept(frames.readBlock(frame, list.get(frame.table()).name()));
            }
        }
    }

    /** The headers of a table's blocks, the oldest first. */
    List<PlacedFrame> blocksOf(String table) throws IOException {
        int index = tables.indexOf(table);
        List<PlacedFrame> blocks = new ArrayList<>();
        FrameReader frames = new FrameReader(file, 0, length);
        boolean inImage = true;
        for (long left = tableBytes[index]; left > 0; ) {
            long offset = frames.end();
            Frame frame = frames.next();
            inImage &= frame.type() != Frame.COMMIT;
            if (frame.isBlock() && frame.table() == index) {
                blocks.add(new PlacedFrame(frame, offset, inImage));
                left -= frame.bytes();
            }
        }
        return blocks;
    }

    SegmentFile file() {
        return file;
    }

    TableList tables() {
        return tables;
    }

    long length() {
        return length;
    }

    long bytesOf(String table) {
        return tables.find(table).isPresent() ? tableBytes[tables.indexOf(table)] : 0;
    }

    private Segment withNextCommit(FrameReader frames, Predicate<Frame> belongs) throws IOException {
        long[] addedBytes = new long[tables.size()];
        Frame frame;
        do {
            frame = frames.next();
            if (!belongs.test(frame)) {
                throw frames.damage("a frame is left from an earlier run");
            }
            frames.verify(frame);
            if (frame.isBlock()) {
                addedBytes[frame.table()] += frame.bytes();
            }
        } while (frame.type() != Frame.COMMIT);
        return withCommit(frames.end(), addedBytes);
    }
}
