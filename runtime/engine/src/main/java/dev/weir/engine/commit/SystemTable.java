package dev.weir.engine.commit;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.engine.state.CommitScope;
import dev.weir.store.Block;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the small tables in which the engine keeps its own state. Rows are added or replaced, never removed. */
public final class SystemTable<V> {
    private final Table table;
    private final Codec<String> keyCodec = Codec.of(DataType.STRING);
    private final Codec<V> valueCodec;
    private final Map<String, V> rows = new LinkedHashMap<>();
    private final Set<String> changed = new LinkedHashSet<>();

    public SystemTable(String name, DataType<V> type) {
        this.table = new Table(name, Table.Kind.SYSTEM, DataType.STRING.schema(), Optional.empty(), type.schema());
        this.valueCodec = Codec.of(type);
    }

    public Table table() {
        return table;
    }

    public Map<String, V> rows() {
        return Collections.unmodifiableMap(rows);
    }

    public @Nullable V get(String key) {
        return rows.get(key);
    }

    public void put(String key, V value) {
        if (!value.equals(rows.put(key, value))) {
            changed.add(key);
        }
    }

    boolean hasChanges() {
        return !changed.isEmpty();
    }

    public void commit(CommitScope scope, Consumer<Block> blocks) {
        Set<String> keys = scope == CommitScope.EVERYTHING ? rows.keySet() : changed;
        if (!keys.isEmpty()) {
            ByteWriter keyColumn = new ByteWriter(64);
            ByteWriter valueColumn = new ByteWriter(256);
            for (String key : keys) {
                keyCodec.write(key, keyColumn);
                valueCodec.write(requireNonNull(rows.get(key)), valueColumn);
            }
            blocks.accept(new Block(
                    table.name(),
                    Block.Op.PUT,
                    keys.size(),
                    keyColumn.toByteArray(),
                    new byte[0],
                    valueColumn.toByteArray()));
        }
        changed.clear();
    }

    public void load(Block block) {
        ByteReader keys = new ByteReader(block.keys());
        ByteReader values = new ByteReader(block.values());
        for (int row = 0; row < block.rows(); row++) {
            rows.put(keyCodec.read(keys), valueCodec.read(values));
        }
    }
}
