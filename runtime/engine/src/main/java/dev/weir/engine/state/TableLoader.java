package dev.weir.engine.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.core.plan.StateSpec;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays one table's blocks into the shards that own their keys now, whatever the worker count was then. */
public final class TableLoader {
    /** Rows are decoded this many at a time, to keep the objects short-lived. */
    private static final int BATCH_ROWS = 4096;

    private final String table;
    private final KeyFormat keyFormat;
    private final @Nullable Codec<?> subKeyCodec;
    private final Codec<?> valueCodec;
    private final List<Shard> shards;
    private final Runnable betweenBatches;
    private final Rows[] rowsByOwner;

    /** @param betweenBatches may send rows to disk */
    public TableLoader(StateSpec state, DataType<?> keyType, List<Shard> shards, Runnable betweenBatches) {
        this.betweenBatches = betweenBatches;
        this.table = state.table();
        this.keyFormat = new KeyFormat(keyType);
        this.subKeyCodec = state.subKeyType() == null ? null : Codec.of(state.subKeyType());
        this.valueCodec = Codec.of(state.valueType());
        this.shards = shards;
        this.rowsByOwner = new Rows[shards.size()];
    }

    /** Loads every row into every shard. */
    public static Consumer<Block> intoEach(StateSpec state, DataType<?> keyType, List<Shard> shards) {
        return block -> shards.forEach(shard -> new TableLoader(state, keyType, List.of(shard), () -> {}).load(block));
    }

    public void load(Block block) {
        ByteReader keys = new ByteReader(block.keys());
        ByteReader subKeys = new ByteReader(block.subKeys());
        ByteReader values = new ByteReader(block.values());
        Codec<?> subKeyReader = block.op() == Block.Op.DELETE_KEY ? null : subKeyCodec;
        for (int row = 0; row < block.rows(); row++) {
            Object key = keyFormat.isNumeric() ? null : keyFormat.codec().read(keys);
            long code = key == null ? keys.readSignedVarLong() : keyFormat.codeOf(key);
            int owner = KeyGroups.ownerOf(code, shards.size());
            if (rowsByOwner[owner] == null) {
                rowsByOwner[owner] = new Rows(Math.min(BATCH_ROWS, block.rows()));
            }
            boolean full = rowsByOwner[owner].add(
                    code,
                    key,
                    subKeyReader == null ? null : subKeyReader.read(subKeys),
                    block.op() == Block.Op.PUT ? valueCodec.read(values) : null);
            if (full) {
                apply(owner, block.op());
            }
        }
        for (int owner = 0; owner < rowsByOwner.length; owner++) {
            if (rowsByOwner[owner] != null) {
                apply(owner, block.op());
            }
        }
    }

    @SuppressWarnings("NullAway")
    private void apply(int owner, Block.Op op) {
        Rows rows = rowsByOwner[owner];
        rowsByOwner[owner] = null;
        int[] slots = shards.get(owner).resolve(rows);
        StateTable target = shards.get(owner).table(table);
        PagedSlots paged = shards.get(owner).pagedSlots(table);
        for (int row = 0; row < rows.size; row++) {
            paged.prepare(slots[row], rows.subKeys[row]);
            target.restore(slots[row], op, rows.subKeys[row], rows.values[row]);
        }
        betweenBatches.run();
    }

    private static final class Rows extends Keys {
        final @Nullable Object[] subKeys;
        final @Nullable Object[] values;

        Rows(int capacity) {
            codes = new long[capacity];
            objects = new Object[capacity];
            subKeys = new Object[capacity];
            values = new Object[capacity];
        }

        /** Returns whether it is now full. */
        boolean add(long code, @Nullable Object key, @Nullable Object subKey, @Nullable Object value) {
            codes[size] = code;
            objects[size] = key;
            subKeys[size] = subKey;
            values[size] = value;
            return ++size == codes.length;
        }
    }
}
