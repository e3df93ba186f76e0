package dev.weir.files;

import dev.weir.connector.Chunk;
import dev.weir.connector.SplitReader;
import dev.weir.files.FilePosition.Boundary;
import dev.weir.text.Utf8;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.Checksum;

/** Cuts a file into chunks of whole records. It looks for their ends and keeps the checksum, but decodes nothing. */
final class LineReader<T> implements SplitReader<T, FilePosition> {
    /** Holds the longest line with a byte-order mark and CRLF, so a line that fills it is certain to be rejected. */
    private static final int MAX_BLOCK_BYTES = BlockChunk.MAX_RECORD_BYTES + 8;

    private static final int MAX_CHUNK_LINES = 16 << 10;

    private final Content content;
    private final Framing<T> framing;
    private final Block.Pool blocks;
    private final LongConsumer progress;
    private final Checksum checksum;

    private FilePosition position;
    private int[] ends = new int[0];
    private boolean closed;

    // The bytes of the block from start to limit follow the position. Once drained, they are the file's last.
    private Block block;
    private int start;
    private int limit;
    private boolean drained;

    /** Whether the last read came to the present end of content that may yet go on. */
    private boolean starved;

    /**
     * Takes over content that stands at the position.
     *
     * @param progress told how many of the file's bytes on disk have been handed out
     */
    LineReader(
            Content content, FilePosition position, FileDecoder<T> decoder, Block.Pool blocks, LongConsumer progress) {
        this.content = content;
        this.position = position;
        this.framing = decoder.framing(content.path(), position);
        this.blocks = blocks;
        this.progress = progress;
        this.checksum = Checksums.continuing(position.checksum());
        this.block = blocks.take(Block.STANDARD_BYTES);
    }

    /** Takes over content that stands at its start, and closes it on failure. */
    static <T> LineReader<T> open(
            Content content, FilePosition from, FileDecoder<T> decoder, Block.Pool blocks, LongConsumer progress)
            throws IOException {
        try {
            content.skipTo(from);
            return new LineReader<>(content, from, decoder, blocks, progress);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    @Override
    public Optional<Chunk<T, FilePosition>> poll(int maxRecords) {
        if (limit > 0) {
            progress.accept(content.storedBytesBefore(position.offset()));
        }
        int count = findLines(position.boundary() == Boundary.LINE_START ? maxRecords : 1);
        if (hasEnded() || (count == 0 && starved)) {
            return Optional.empty();
        }
        return Optional.of(position.boundary() == Boundary.LINE_START ? takeLines(count) : takeRestOfLine(count));
    }

    @Override
    public boolean hasEnded() {
        return drained && start == limit;
    }

    /** Reads until there is a whole line. Finds none only at the end of the file or in a line that is too long. */
    private int findLines(int maxRecords) {
        int max = Math.min(maxRecords, MAX_CHUNK_LINES);
        if (ends.length < max) {
            ends = new int[max];
        }
        int count = framing.findEnds(block.bytes, start, 0, limit, drained, ends, max);
        starved = false;
        while (count == 0 && !drained && !starved && limit - start < longestFragment()) {
            int searched = limit - start;
            readMore();
            count = framing.findEnds(block.bytes, start, searched, limit, drained, ends, max);
        }
        return count;
    }

    private int longestFragment() {
        return position.boundary() == Boundary.LINE_START ? MAX_BLOCK_BYTES : Block.STANDARD_BYTES;
    }

    private void readMore() {
        if (limit == block.bytes.length) {
            moveToNewBlock();
        }
        // A long record doubles with each read, since a search may have to begin again at its start.
        int wanted = Math.min(block.bytes.length - limit, Math.max(Block.STANDARD_BYTES, limit - start));
        int count = content.read(block.bytes, limit, wanted);
        limit += count;
        drained = count < wanted && content.endsForGood();
        starved = count < wanted && !drained;
    }

    private void moveToNewBlock() {
        int unread = limit - start;
        // The last step goes straight to the maximum, which is a little more than a power of two.
        Block next = blocks.take(unread >= BlockChunk.MAX_RECORD_BYTES / 2 ? MAX_BLOCK_BYTES : 2 * unread);
        System.arraycopy(block.bytes, start, next.bytes, 0, unread);
        block.release();
        block = next;
        start = 0;
        limit = unread;
    }

    private Chunk<T, FilePosition> takeLines(int count) {
        int first = position.offset() == 0 ? start + Utf8.markLength(block.bytes, start, limit - start) : start;
        if (count > 0) {
            return take(first, Arrays.copyOf(ends, count), ends[count - 1], Boundary.LINE_START);
        }
        if (first == limit) { // the file is a byte-order mark and no more
            return take(first, new int[0], limit, Boundary.LINE_START);
        }
        return take(first, new int[] {limit}, limit, drained ? Boundary.MISSING_LINE_END : Boundary.INSIDE_LONG_LINE);
    }

    /** Passes over what remains of a line that was already handed out. */
    private Chunk<T, FilePosition> takeRestOfLine(int count) {
        int end = count > 0 ? ends[0] : limit;
        if (position.boundary() == Boundary.MISSING_LINE_END && !isLineEnd(end)) {
            throw FileErrors.cannotResume("Line " + position.line() + " of " + content.path()
                    + " was read when it had no line end, and has been continued since.");
        }
        return take(start, new int[0], end, count > 0 ? Boundary.LINE_START : position.boundary());
    }

    private boolean isLineEnd(int end) {
        int next = block.bytes[start] == '\r' ? start + 1 : start;
        return next == end || block.bytes[next] == '\n';
    }

    private Chunk<T, FilePosition> take(int first, int[] lineEnds, int end, Boundary boundary) {
        checksum.update(block.bytes, start, end - start);
        position = new FilePosition(
                position.offset() + end - start,
                position.line() + framing.countLines(block.bytes, first, lineEnds),
                (int) checksum.getValue(),
                boundary);
        start = end;
        return framing.chunk(block.retain(), first, lineEnds, position);
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            block.release();
            content.close();
        }
    }
}
