package dev.weir.engine.catalog;

import org.jspecify.annotations.Nullable;

/** Checks or changes a table's live rows, once they have their present types. */
interface RowEdit {
    /** Returns whether the row stays. */
    boolean apply(Row row);

    final class Row {
        /** As it was stored, without its class. */
        final Object storedKey;

        Object key;

        @Nullable
        Object subKey;

        @Nullable
        Object value;

        Row(Object storedKey) {
            this.storedKey = storedKey;
            this.key = storedKey;
        }
    }
}
