package dev.weir.testkit.script;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.plan.StateSpec.Kind;
import dev.weir.error.WeirException;
import dev.weir.store.Block;
import dev.weir.store.StoredRow;
import dev.weir.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A table of a plan, read and written in the pipeline's own classes. */
public record TypedTable(StateSpec spec, DataType<?> keyType) {
    public static final Set<Kind> VALUES = Set.of(Kind.VALUE);
    public static final Set<Kind> MAPS = Set.of(Kind.MAP);
    public static final Set<Kind> LISTS = Set.of(Kind.LIST, Kind.TIMELINE);
    public static final Set<Kind> TIMERS = Set.of(Kind.EVENT_TIMER, Kind.PROCESSING_TIMER);

    /** Refuses an unknown name, and a table of another kind. */
    public static TypedTable of(Plan plan, String name, Set<Kind> kinds) {
        TypedTable table = Fit.named(allOf(plan), name, "state");
        if (!kinds.contains(table.spec.kind())) {
            String kind = table.spec.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw new WeirException(
                    "The state '" + name + "' is of kind '" + kind + "'. Use the method for that kind.");
        }
        return table;
    }

    private static Map<String, TypedTable> allOf(Plan plan) {
        Map<String, TypedTable> tables = new LinkedHashMap<>();
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Keyed keyed) {
                keyed.states().forEach(spec -> tables.put(spec.table(), new TypedTable(spec, keyed.keyType())));
            }
        }
        return tables;
    }

    /** One key's rows among the table's generic ones, in their stored order. */
    public List<StoredRow> rowsOf(Object key, List<StoredRow> generic) {
        Object wanted = Fit.checked(key, keyType, "The key of '" + spec.table() + "'");
        KeyEquality<Object> equality = KeyEquality.of(erased(keyType));
        UnaryOperator<Object> keys = fromGeneric(keyType);
        UnaryOperator<Object> subKeys = fromGeneric(spec.subKeyType() == null ? keyType : spec.subKeyType());
        UnaryOperator<Object> values = fromGeneric(spec.valueType());
        return generic.stream()
                .filter(row -> equality.equal(wanted, keys.apply(row.key())))
                .map(row -> new StoredRow(
                        wanted, row.subKey() == null ? null : subKeys.apply(row.subKey()), values.apply(row.value())))
                .toList();
    }

    Block encode(Object key, Map<?, ?> rows) {
        ByteWriter keys = new ByteWriter(64);
        ByteWriter subKeys = new ByteWriter(64);
        ByteWriter values = new ByteWriter(64);
        rows.forEach((subKey, value) -> {
            write(key, keyType, "key", keys);
            if (spec.subKeyType() != null) {
                write(subKey, spec.subKeyType(), "sub-key", subKeys);
            }
            write(value, spec.valueType(), "value", values);
        });
        return new Block(
                spec.table(),
                Block.Op.PUT,
                rows.size(),
                keys.toByteArray(),
                subKeys.toByteArray(),
                values.toByteArray());
    }

    private void write(Object value, DataType<?> type, String column, ByteWriter out) {
        Codec.of(erased(type)).write(Fit.checked(value, type, "The " + column + " of '" + spec.table() + "'"), out);
    }

    /** Both forms of a value have the same bytes. */
    private static UnaryOperator<Object> fromGeneric(DataType<?> type) {
        Codec<Object> generic = Codec.of(type.schema().toDataType());
        Codec<Object> own = Codec.of(erased(type));
        return value -> own.decode(generic.encode(value));
    }

    @SuppressWarnings("unchecked")
    private static DataType<Object> erased(DataType<?> type) {
        return (DataType<Object>) type;
    }
}
