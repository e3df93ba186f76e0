package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import dev.weir.type.DataType;

/** A map has a page for each entry, labelled with its sub-key. */
final class MapPages extends Pages {
    private final KeyEquality<Object> subKeys;

    @SuppressWarnings("unchecked")
    MapPages(SpilledTable table, SpilledKey key) {
        super(table, key);
        this.subKeys = KeyEquality.of((DataType<Object>) requireNonNull(table.state.subKeyType()));
    }

    @Override
    void stow(Parcel row) {
        putPage(subKeys.canonical(table.subKeyOf(row)), row);
    }

    @Override
    void fetch(Object subKey) {
        takePage(subKeys.canonical(subKey));
    }
}
