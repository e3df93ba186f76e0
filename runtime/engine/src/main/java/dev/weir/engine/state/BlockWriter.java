package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.store.Block;
import java.util.function.Consumer;

/** Gathers encoded rows of one kind into blocks of a bounded size. */
public final class BlockWriter {
    /** G1 would give an array of half a megabyte whole regions to itself, and on a small heap waste as much again. */
    private static final int BLOCK_BYTES = 192 << 10;

    public final ByteWriter keys = new ByteWriter(64);
    public final ByteWriter subKeys = new ByteWriter(0);
    public final ByteWriter values = new ByteWriter(64);

    private final String table;
    private final Block.Op op;
    private final Consumer<Block> blocks;
    private int rows;

    public BlockWriter(String table, Block.Op op, Consumer<Block> blocks) {
        this.table = table;
        this.op = op;
        this.blocks = blocks;
    }

    public void endRow() {
        endRows(1);
    }

    void endRows(int count) {
        rows += count;
        if (keys.size() + subKeys.size() + values.size() >= BLOCK_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (rows > 0) {
            blocks.accept(new Block(table, op, rows, take(keys), take(subKeys), take(values)));
            rows = 0;
        }
    }

    private static byte[] take(ByteWriter column) {
        byte[] bytes = column.toByteArray();
        column.truncate(0);
        return bytes;
    }
}
