package dev.weir.store;

import dev.weir.core.codec.Skipper;
import dev.weir.store.Segment.PlacedFrame;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Streams a table's live rows, a block at a time.
 *
 * <p>It reads the newest block first, so a row is live if its key has not come up before. Only keys that changed after
 * the image are remembered. If those might not fit the budget, it makes several passes, each for a share of the keys.
 */
final class TableScan implements Iterator<LiveRows> {
    private static final int PREFETCH_ROWS = 64;
    /** Keeps a set's arrays within the range of an int. */
    private static final long MAX_BUDGET_BYTES = 1L << 30;

    private final StateFolder folder;
    private final Table table;
    private final FrameReader reader;
    private final List<PlacedFrame> blocks;
    private final Skipper keySkipper;
    private final Skipper subKeySkipper;
    private final Skipper valueSkipper;

    /** How many of the oldest blocks hold no key twice, and so need not be remembered. */
    private final int distinctBlocks;

    private final int passes;
    private final long rowsPerPass;

    /** Sharing out by sub-key too splits a huge collection, but every pass must then remember all cleared keys. */
    private final boolean sharesByKey;

    private SeenSet seen = new SeenSet(0);
    private SeenSet cleared = new SeenSet(0);
    private int pass = -1;
    private int blocksLeft;

    TableScan(StateFolder folder, Segment segment, Table table, long budgetBytes) throws IOException {
        this.folder = folder;
        this.table = table;
        reader = new FrameReader(segment.file(), 0, segment.length());
        blocks = segment.blocksOf(table.name());
        keySkipper = Skipper.of(table.key().toDataType());
        subKeySkipper = LiveRows.subKeySkipper(table);
        valueSkipper = Skipper.of(table.value().toDataType());
        distinctBlocks = countDistinctBlocks();

        List<Frame> changes =
                blocks.stream().skip(distinctBlocks).map(PlacedFrame::frame).toList();
        long budget = Math.min(budgetBytes, MAX_BUDGET_BYTES);
        long clearedBytes = weigh(changes.stream().filter(this::clears).toList());
        sharesByKey = clearedBytes > budget / 2;
        passes = Math.toIntExact(weigh(changes) / (sharesByKey ? budget : budget - clearedBytes) + 1);
        rowsPerPass = changes.stream().mapToLong(Frame::rows).sum() / passes;
    }

    @Override
    public boolean hasNext() {
        return blocksLeft > 0 || (pass + 1 < passes && !blocks.isEmpty());
    }

    @Override
    public LiveRows next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (blocksLeft == 0) {
            startPass();
        }
        PlacedFrame placed = blocks.get(--blocksLeft);
        try {
            return sift(reader.readBlock(reader.at(placed.offset()), table.name()), clears(placed.frame()));
        } catch (IOException e) {
            throw folder.failure("read", e);
        }
    }

    /** The engine carries its own tables into an image as they were logged, so theirs may repeat a key. */
    private int countDistinctBlocks() {
        List<PlacedFrame> image = blocks.stream().filter(PlacedFrame::inImage).toList();
        boolean onlyPuts = image.stream().allMatch(block -> block.frame().op() == Block.Op.PUT);
        return onlyPuts && table.kind() != Table.Kind.SYSTEM ? image.size() : 0;
    }

    private boolean clears(Frame frame) {
        return frame.op() == Block.Op.DELETE_KEY && table.subKey().isPresent();
    }

    private static long weigh(List<Frame> frames) {
        return frames.stream()
                .mapToLong(frame ->
                        (long) frame.rows() * SeenSet.BYTES_PER_MEMBER + frame.keyBytes() + frame.subKeyBytes())
                .sum();
    }

    private void startPass() {
        pass++;
        blocksLeft = blocks.size();
        cleared = new SeenSet(0);
        seen = cleared; // lets go of the last pass's set before the next is made
        seen = new SeenSet(rowsPerPass);
    }

    private LiveRows sift(Block block, boolean clears) {
        int count = block.rows();
        EncodedColumn keys = EncodedColumn.split(block.keys(), count, keySkipper);
        EncodedColumn subKeys = EncodedColumn.split(block.subKeys(), count, subKeySkipper);
        Names byKey = new Names(Identities.of(keys, count, table.key().toDataType()), count);
        Names byRow = clears || table.subKey().isEmpty() ? byKey : withSubKeys(byKey, subKeys, count);

        int[] rows = new int[count];
        int size = selectShare(sharesByKey ? byKey : byRow, clears && !sharesByKey, rows);
        size = keepUnknown(cleared, byKey, clears, rows, size);
        if (!clears) {
            size = keepUnknown(seen, byRow, blocksLeft >= distinctBlocks, rows, size);
        }
        EncodedColumn values = EncodedColumn.split(block.values(), count, valueSkipper);
        return new LiveRows(keys, subKeys, values, rows, block.op() == Block.Op.PUT ? size : 0);
    }

    private Names withSubKeys(Names byKey, EncodedColumn subKeys, int count) {
        EncodedColumn identities =
                Identities.of(subKeys, count, table.subKey().orElseThrow().toDataType());
        return new Names(Identities.join(byKey.bytes, identities, count), count);
    }

    /** Lists the rows that this pass deals with, the newest first, and says how many there are. */
    private int selectShare(Names names, boolean all, int[] rows) {
        int size = 0;
        for (int row = rows.length - 1; row >= 0; row--) {
            if (passes == 1 || all || SeenSet.share(names.codes[row], passes) == pass) {
                rows[size++] = row;
            }
        }
        return size;
    }

    /** Drops the listed rows that a set knows, and says how many are left. */
    private static int keepUnknown(SeenSet set, Names names, boolean remember, int[] rows, int size) {
        if (!remember && set.isEmpty()) {
            return size;
        }
        int kept = 0;
        for (int from = 0; from < size; from += PREFETCH_ROWS) {
            int to = Math.min(size, from + PREFETCH_ROWS);
            set.prefetch(names.codes, rows, from, to);
            for (int i = from; i < to; i++) {
                int row = rows[i];
                long code = names.codes[row];
                if (remember ? set.add(code, names.bytes, row) : !set.contains(code, names.bytes, row)) {
                    rows[kept++] = row;
                }
            }
        }
        return kept;
    }

    /** What a block's rows are known by in a set. */
    private static final class Names {
        final EncodedColumn bytes;
        final long[] codes;

        Names(EncodedColumn bytes, int rows) {
            this.bytes = bytes;
            this.codes = SeenSet.codes(bytes, rows);
        }
    }
}
