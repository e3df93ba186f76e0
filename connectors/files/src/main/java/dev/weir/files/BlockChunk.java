package dev.weir.files;

import dev.weir.connector.Chunk;
import java.nio.file.Path;

/** Consecutive records of a file, in a block. A record's index counts from the chunk's first. */
abstract class BlockChunk<T> implements Chunk<T, FilePosition> {
    static final int MAX_RECORD_BYTES = 64 << 20;
    /** How much is kept of a record that is longer. */
    static final int EXCERPT_BYTES = 1 << 10;

    final byte[] bytes;
    /** The index after each record and its line end. */
    final int[] ends;

    private final Path path;
    private final Block block;
    private final int start;
    private final FilePosition end;

    /** Takes over a hold on the block. */
    BlockChunk(Path path, Block block, int start, int[] ends, FilePosition end) {
        this.bytes = block.bytes;
        this.ends = ends;
        this.path = path;
        this.block = block;
        this.start = start;
        this.end = end;
    }

    /** How many lines this record and those after it take. */
    abstract int linesFrom(int index);

    final int start(int index) {
        return index == 0 ? start : ends[index - 1];
    }

    @Override
    public final FilePosition end() {
        return end;
    }

    @Override
    public final long bytes() {
        return (long) start(ends.length) - start;
    }

    @Override
    public final String place(int index) {
        return path + ":" + (end.line() - linesFrom(index) + 1);
    }

    @Override
    public final void release() {
        block.release();
    }
}
