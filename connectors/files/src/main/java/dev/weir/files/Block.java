package dev.weir.files;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A buffer that a reader fills and its chunks share without copying. It is reused once every holder has let go; if one
 * never does, it is left to the garbage collector.
 */
final class Block {
    /** Bounds a chunk, unless a single line is longer. Small enough to stay in a core's cache. */
    static final int STANDARD_BYTES = 256 << 10;

    final byte[] bytes;
    private final Pool pool;
    private final AtomicInteger holders = new AtomicInteger();

    private Block(int size, Pool pool) {
        this.bytes = new byte[size];
        this.pool = pool;
    }

    Block retain() {
        holders.incrementAndGet();
        return this;
    }

    void release() {
        if (holders.decrementAndGet() == 0 && bytes.length == STANDARD_BYTES) {
            pool.idle.offer(this);
        }
    }

    static final class Pool {
        private static final int MAX_IDLE_BLOCKS = 64;

        private final Queue<Block> idle = new ArrayBlockingQueue<>(MAX_IDLE_BLOCKS);

        /** A block of at least this size, held by the caller. */
        Block take(int size) {
            Block block = size <= STANDARD_BYTES ? idle.poll() : null;
            return (block != null ? block : new Block(Math.max(size, STANDARD_BYTES), this)).retain();
        }
    }
}
