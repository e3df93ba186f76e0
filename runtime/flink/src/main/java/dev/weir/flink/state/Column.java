package dev.weir.flink.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.core.upgrade.Transcoder;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of one type in one table, and how those of an earlier version of the pipeline become such. */
public final class Column implements Serializable {
    /** A value that was read before the pipeline's classes were known. */
    @SuppressWarnings("ArrayRecordComponent") // a carrier that is never compared
    record Stored(Schema schema, byte[] bytes) {}

    final String table;
    final DataType<Object> type;
    private final UpgradeRules rules;
    private final List<String> scope;
    private transient @Nullable Codec<Object> codec;
    private transient @Nullable Map<Schema, Transcoder<Object>> transcoders;

    /** @param scope the names by which a migration can mean the table */
    @SuppressWarnings("unchecked")
    public Column(String table, DataType<?> type, UpgradeRules rules, List<String> scope) {
        this.table = table;
        this.type = (DataType<Object>) type;
        this.rules = rules;
        this.scope = scope;
    }

    /** One that no rule of the user's bears on. */
    public static Column of(String table, DataType<?> type) {
        return new Column(table, type, UpgradeRules.NONE, List.of(table));
    }

    /** The same values in another of Flink's states. */
    Column named(String state) {
        return new Column(state, type, rules, scope);
    }

    /** The table's keys or sub-keys. */
    Column withType(DataType<?> other) {
        return new Column(table, other, rules, scope);
    }

    Codec<Object> codec() {
        if (codec == null) {
            codec = Codec.of(type);
        }
        return codec;
    }

    /** The value in the pipeline's own classes. */
    Object current(Object value) {
        return value instanceof Stored stored ? from(stored.schema()).read(new ByteReader(stored.bytes())) : value;
    }

    synchronized Transcoder<Object> transcoderOf(Schema stored) {
        if (transcoders == null) {
            transcoders = new HashMap<>();
        }
        return transcoders.computeIfAbsent(stored, schema -> Transcoder.between(schema, type, rules.forValues(scope)));
    }

    /** Refuses a schema whose values cannot be read. */
    Transcoder<Object> from(Schema stored) {
        Transcoder<Object> transcoder = transcoderOf(stored);
        if (!transcoder.obstacles().isEmpty()) {
            throw new WeirException("The stored state '" + table + "' does not fit the pipeline. "
                    + transcoder.obstacles().stream()
                            .map(obstacle -> obstacle.difference() + " " + obstacle.remedy())
                            .collect(Collectors.joining(" ")));
        }
        return transcoder;
    }
}
