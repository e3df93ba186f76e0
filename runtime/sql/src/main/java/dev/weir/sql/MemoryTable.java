package dev.weir.sql;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.plan.StateSpec;
import dev.weir.store.Block;
import dev.weir.store.LiveRows;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Optional;

/** Rows gathered in memory, which SQL sees laid out as a state of that name and those types would be. For one thread. */
public final class MemoryTable<K, V> {
    private final Table table;
    private final Freezer<K> keyCheck;
    private final Freezer<V> valueCheck;
    private final Codec<K> keyCodec;
    private final Codec<V> valueCodec;
    private final ByteWriter keys = new ByteWriter(64);
    private final ByteWriter values = new ByteWriter(64);
    private int size;

    public MemoryTable(String name, DataType<K> keyType, DataType<V> valueType) {
        this(name, keyType, valueType, StateSpec.DEFAULT_COLUMN);
    }

    /** @param valueColumn the name of the value's column, unless it is a record, whose fields are the columns */
    public MemoryTable(String name, DataType<K> keyType, DataType<V> valueType, String valueColumn) {
        table = new Table(name, Table.Kind.VALUE, keyType.schema(), Optional.empty(), valueType.schema(), valueColumn);
        keyCheck = Freezer.of(keyType);
        valueCheck = Freezer.of(valueType);
        keyCodec = Codec.of(keyType);
        valueCodec = Codec.of(valueType);
    }

    /** Adds a row, whether or not another has its key. */
    public MemoryTable<K, V> add(K key, V value) {
        V checked = valueCheck.freeze(value);
        keyCodec.write(keyCheck.freeze(key), keys);
        valueCodec.write(checked, values);
        size++;
        return this;
    }

    /** Removes all rows. Frames made before keep theirs. */
    public void clear() {
        keys.truncate(0);
        values.truncate(0);
        size = 0;
    }

    Table table() {
        return table;
    }

    List<LiveRows> rows() {
        Block block =
                new Block(table.name(), Block.Op.PUT, size, keys.toByteArray(), new byte[0], values.toByteArray());
        return List.of(LiveRows.of(table, block));
    }
}
