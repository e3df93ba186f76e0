package dev.weir.sql;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.plan.StateSpec;
import dev.weir.store.Block;
import dev.weir.store.LiveRows;
import dev.weir.store.Table;
import dev.weir.stream.Gathered;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows gathered in memory, which SQL sees laid out as a state of that name and those types would be. For one thread. */
public final class MemoryTable<K, V> {
    private static final Codec<Long> TIME = Codec.of(DataType.LONG);

    private final Table table;
    private final Freezer<K> keyCheck;
    private final Freezer<V> valueCheck;
    private final Codec<K> keyCodec;
    private final Codec<V> valueCodec;
    private final ByteWriter keys = new ByteWriter(64);
    private final ByteWriter times = new ByteWriter(64);
    private final ByteWriter values = new ByteWriter(64);
    private final @Nullable Long windowEnd;
    private int size;

    public MemoryTable(String name, DataType<K> keyType, DataType<V> valueType) {
        this(name, keyType, valueType, StateSpec.DEFAULT_COLUMN);
    }

    /** @param valueColumn the name of the value's column, unless it is a record, whose fields are the columns */
    public MemoryTable(String name, DataType<K> keyType, DataType<V> valueType, String valueColumn) {
        this(name, keyType, valueType, valueColumn, null);
    }

    /** @param windowEnd the time of every row, if the table is laid out as that of windows */
    private MemoryTable(
            String name, DataType<K> keyType, DataType<V> valueType, String valueColumn, @Nullable Long windowEnd) {
        this.windowEnd = windowEnd;
        table = new Table(
                name,
                windowEnd == null ? Table.Kind.VALUE : Table.Kind.TIMELINE,
                keyType.schema(),
                Optional.ofNullable(windowEnd).map(end -> DataType.LONG.schema()),
                valueType.schema(),
                valueColumn);
        keyCheck = Freezer.of(keyType);
        valueCheck = Freezer.of(valueType);
        keyCodec = Codec.of(keyType);
        valueCodec = Codec.of(valueType);
    }

    static <K, V> MemoryTable<K, V> of(Gathered<K, V> all) {
        Gathered.Table<K, V> state = all.table();
        Long windowEnd = state.windowed() ? all.window().end().toEpochMilli() : null;
        MemoryTable<K, V> rows =
                new MemoryTable<>(state.name(), state.keyType(), state.valueType(), state.valueColumn(), windowEnd);
        all.entries().forEach(entry -> rows.add(entry.key(), entry.value()));
        return rows;
    }

    /** Adds a row, whether or not another has its key. */
    public MemoryTable<K, V> add(K key, V value) {
        V checked = valueCheck.freeze(value);
        keyCodec.write(keyCheck.freeze(key), keys);
        valueCodec.write(checked, values);
        if (windowEnd != null) {
            TIME.write(windowEnd, times);
        }
        size++;
        return this;
    }

    /** Removes all rows. Frames made before keep theirs. */
    public void clear() {
        keys.truncate(0);
        times.truncate(0);
        values.truncate(0);
        size = 0;
    }

    Table table() {
        return table;
    }

    List<LiveRows> rows() {
        Block block = new Block(
                table.name(), Block.Op.PUT, size, keys.toByteArray(), times.toByteArray(), values.toByteArray());
        return List.of(LiveRows.of(table, block));
    }
}
