package dev.weir.flink.state;

import java.util.Collection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the selected key was written when it first got state. Flink knows a key by its {@link NormalForm}, but a result must
 * show 1.50 if the events said so.
 */
final class Spelling {
    /** The Flink state that holds it. Those for the sub-keys of a map have its table's name after this. */
    static final String STATE = "weir_spelling";

    private final ValueTable first;
    private final Collection<Table> tables;

    /** @param tables those for whose rows a key keeps its spelling */
    Spelling(Cursor cursor, Column keys, Collection<Table> tables) {
        this.first = new ValueTable(cursor, keys.named(STATE));
        this.tables = tables;
    }

    /** Null if the key had no state before this call. */
    @Nullable
    Object get() {
        Object stored = first.stored();
        return stored == null ? null : first.freezer.expose(first.column.current(stored));
    }

    /** Ends the calls for a key. */
    void settle(Supplier<Object> key) {
        boolean hasRows = tables.stream().anyMatch(table -> !table.isEmpty());
        if (hasRows != first.isPresent()) {
            first.apply(null, hasRows ? key.get() : null);
        }
    }
}
