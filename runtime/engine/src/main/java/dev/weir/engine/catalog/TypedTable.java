package dev.weir.engine.catalog;

import dev.weir.core.plan.StateSpec;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as a pipeline, or the engine, declares it.
 *
 * @param step the keyed step that it belongs to; empty for the engine's own
 */
public record TypedTable(
        Table table, String step, DataType<?> key, @Nullable DataType<?> subKey, DataType<?> value) {
    public static TypedTable of(String step, StateSpec state, DataType<?> key) {
        return new TypedTable(Catalog.tableOf(state, key), step, key, state.subKeyType(), state.valueType());
    }

    public static TypedTable system(String name, DataType<?> key, DataType<?> value) {
        return new TypedTable(
                new Table(name, Table.Kind.SYSTEM, key.schema(), Optional.empty(), value.schema()),
                "",
                key,
                null,
                value);
    }

    public String name() {
        return table.name();
    }
}
