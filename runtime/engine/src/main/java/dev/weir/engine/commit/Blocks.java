package dev.weir.engine.commit;

import dev.weir.store.Block;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;

/** A commit's blocks: some that are in memory, and then some that are read from the spill store as they are written. */
public final class Blocks implements Iterator<Block> {
    private final Queue<Iterator<Block>> parts = new ArrayDeque<>();
    private long bytes;

    public Blocks(List<Block> ready, List<Iterator<Block>> spilled) {
        parts.add(ready.iterator());
        parts.addAll(spilled);
    }

    /** The size of those that have been taken. */
    long bytes() {
        return bytes;
    }

    /** For one loop. */
    Iterable<Block> once() {
        return () -> this;
    }

    @Override
    public boolean hasNext() {
        while (!parts.isEmpty() && !parts.element().hasNext()) {
            parts.remove();
        }
        return !parts.isEmpty();
    }

    @Override
    public Block next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Block block = parts.element().next();
        bytes += block.bytes();
        return block;
    }
}
