package dev.weir.engine.state;

import dev.weir.store.Block;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's rows of one state. */
interface StateTable extends Weighable {
    /** The most rows that are touched at once. Many more would push each other out of the cache before their use. */
    int PREFETCH_ROWS = 256;

    /** Makes room for slots below {@code capacity}. */
    void grow(int capacity);

    boolean holds(int slot);

    /** Brings the rows of these slots into the cache; see {@link Prefetching}. */
    long touch(int[] slots, int from, int to);

    /** Does the same for slots whose timers are about to fire. */
    default long touchForTimers(int[] slots, int from, int to) {
        return touch(slots, from, to);
    }

    /** Encodes the rows that {@code scope} asks for, and tells the shard of slots that may have become empty. */
    void commit(CommitScope scope, Consumer<Block> blocks);

    /** The number of rows at the last commit. */
    long rows();

    /** Applies one row of a block from the log. */
    void restore(int slot, Block.Op op, @Nullable Object subKey, @Nullable Object value);

    /** The number of rows that a slot has now. */
    int rows(int slot);

    /** Encodes a slot's rows, without their key, and calls {@code endRow} after each. */
    void export(int slot, Parcel out, Runnable endRow);

    /** Forgets a slot's rows, none of which has changed since the last commit. The log keeps them. */
    void drop(int slot);

    /** Takes back a row that was dropped. */
    void adopt(int slot, @Nullable Object subKey, Object value);
}
