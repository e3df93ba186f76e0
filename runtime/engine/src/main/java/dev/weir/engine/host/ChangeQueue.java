package dev.weir.engine.host;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.KeyEquality;
import dev.weir.error.WeirException;
import dev.weir.host.Subscription;
import dev.weir.host.Update;
import dev.weir.store.Block;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A subscriber's commits, still encoded. The committer only queues them; the subscriber's own thread decodes. */
final class ChangeQueue implements Subscription<Object, Object> {
    /** What a queued block weighs beyond its bytes. */
    private static final int BLOCK_OVERHEAD = 256;

    private final States.State state;
    private final long maxBytes;
    private final Consumer<ChangeQueue> onEnd;
    private final ArrayDeque<List<Block>> commits = new ArrayDeque<>();
    private long bytes;
    private boolean ended;
    private @Nullable WeirException failure;

    ChangeQueue(States.State state, long maxBytes, Consumer<ChangeQueue> onEnd) {
        this.state = state;
        this.maxBytes = maxBytes;
        this.onEnd = onEnd;
    }

    synchronized void offer(List<Block> changes) {
        List<Block> own = changes.stream()
                .filter(block -> block.table().equals(state.spec().table()))
                .toList();
        if (own.isEmpty() || ended) {
            return;
        }
        if (bytes > maxBytes) {
            end(new WeirException("The subscription to '" + state.spec().table() + "' was cut off, because "
                    + commits.size() + " commits were waiting for it. Subscribe again, and catch up from a snapshot."));
            return;
        }
        commits.add(own);
        bytes += weightOf(own);
        notifyAll();
    }

    synchronized void end(@Nullable WeirException why) {
        if (!ended) {
            ended = true;
            failure = why;
            onEnd.accept(this);
            notifyAll();
        }
    }

    @Override
    public List<Update<Object, Object>> take() throws InterruptedException {
        return decode(next(Long.MAX_VALUE));
    }

    @Override
    public List<Update<Object, Object>> poll(Duration timeout) throws InterruptedException {
        return decode(next(TimeUnit.NANOSECONDS.convert(timeout)));
    }

    @Override
    public synchronized boolean hasEnded() {
        return ended && commits.isEmpty() && failure == null;
    }

    @Override
    public synchronized void close() {
        end(null);
        failure = null;
        commits.clear();
    }

    private synchronized List<Block> next(long timeoutNanos) throws InterruptedException {
        long start = System.nanoTime();
        for (long left = timeoutNanos; commits.isEmpty() && !ended && left > 0; ) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
            left = timeoutNanos - (System.nanoTime() - start);
        }
        if (commits.isEmpty() && failure != null) {
            throw failure;
        }
        List<Block> blocks = commits.isEmpty() ? List.of() : commits.remove();
        bytes -= weightOf(blocks);
        return blocks;
    }

    private List<Update<Object, Object>> decode(List<Block> blocks) {
        Codec<Object> keyCodec = Codec.of(state.keyType());
        Codec<Object> valueCodec = Codec.of(state.valueType());
        KeyEquality<Object> equality = KeyEquality.of(state.keyType());
        // A key that left memory between two commits may be in several blocks.
        Map<ByteBuffer, Update<Object, Object>> updates = new LinkedHashMap<>();
        for (Block block : blocks) {
            ByteReader keys = new ByteReader(block.keys());
            ByteReader values = new ByteReader(block.values());
            for (int row = 0; row < block.rows(); row++) {
                Object value = block.op() == Block.Op.PUT ? valueCodec.read(values) : null;
                Object key = keyCodec.read(keys);
                updates.put(ByteBuffer.wrap(equality.canonical(key)), new Update<>(key, Optional.ofNullable(value)));
            }
        }
        return new ArrayList<>(updates.values());
    }

    private static long weightOf(List<Block> blocks) {
        return blocks.stream()
                .mapToLong(block -> (long) BLOCK_OVERHEAD + block.keys().length + block.values().length)
                .sum();
    }
}
