package dev.weir.engine.task;

import dev.weir.core.stage.Channel;
import dev.weir.engine.state.Cells;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.KeyGroups;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches that a task is filling for one channel, one per receiving worker.
 *
 * <p>Rows whose keys are objects wait in a small batch and are dealt out together. Choosing a row's batch depends on
 * reading its key, so one row at a time, the processor could not overlap the cache misses.
 */
final class Outbox {
    private static final int UNSORTED_ROWS = 256;

    final Channel channel;
    final KeyFormat keys;

    private final @Nullable Supplier<Cells<Object>> packed;
    private final Batch unsorted;
    private Batch[] batches = new Batch[0];
    private Savings savings = new Savings();
    private @Nullable Abridger abridger;
    private int expectedRows;

    Outbox(Channel channel, @Nullable Supplier<Cells<Object>> packed) {
        this.packed = packed;
        this.channel = channel;
        this.keys = new KeyFormat(channel.keyType());
        this.unsorted = newBatch();
        unsorted.reserve(keys.isNumeric() ? 0 : UNSORTED_ROWS);
    }

    Batch newBatch() {
        return new Batch(channel, keys, packed == null ? null : packed.get());
    }

    void abridgeBy(Abridger chosen) {
        abridger = chosen;
    }

    void begin(Batch[] empty, Savings reused) {
        savings = reused;
        savings.clear();
        batches = empty;
        for (Batch batch : batches) {
            batch.reserve(expectedRows);
        }
    }

    void save(Object key, int rows) {
        savings.add(key, rows);
    }

    Batch batchFor(long code) {
        return batches[KeyGroups.ownerOf(code, batches.length)];
    }

    /** Where to add a row whose code is yet to be found. */
    Batch unsorted() {
        if (unsorted.size() == UNSORTED_ROWS) {
            deal();
        }
        return unsorted;
    }

    /** Follows the last row. It calls the user's aggregate. */
    void abridge() {
        if (abridger != null) {
            deal();
            for (Batch batch : batches) {
                abridger.abridge(batch);
            }
        }
    }

    /** Returns how many rows were sent. */
    int end() {
        deal();
        int rows = 0;
        for (Batch batch : batches) {
            rows += batch.size();
        }
        // While chunks are small, the next may be twice the size.
        expectedRows = (rows + Math.min(rows, 1024)) / Math.max(1, batches.length);
        return rows;
    }

    private void deal() {
        unsorted.findCodes();
        for (int row = 0; row < unsorted.size(); row++) {
            batchFor(unsorted.code(row)).copy(unsorted, row);
        }
        unsorted.clear();
    }
}
