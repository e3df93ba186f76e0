package dev.weir.store;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.codec.Skipper;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Decodes a table's rows as the caller's types, one share of its keys at a time. */
final class TableLoader {
    private static final int DECODED_PER_STORED_BYTE = 4;

    private final Replay blocks;
    private final Table table;
    private final DataType<Object> keyType;
    private final Optional<DataType<Object>> subKeyType;
    private final DataType<Object> valueType;

    /** Refuses types whose schemas are not the table's. */
    TableLoader(
            Replay blocks, Table table, DataType<?> keyType, @Nullable DataType<?> subKeyType, DataType<?> valueType) {
        if (table.subKey().isPresent() != (subKeyType != null)) {
            throw new WeirException("The table " + table.name()
                    + (subKeyType == null
                            ? " has several rows for each key. Read it with rows()."
                            : " has one row for each key, and no sub-key. Read it with values()."));
        }
        this.blocks = blocks;
        this.table = table;
        this.subKeyType = Optional.ofNullable(subKeyType)
                .map(type -> checked("sub-key", table.subKey().orElseThrow(), type));
        this.keyType = checked("key", table.key(), keyType);
        this.valueType = checked("value", table.value(), valueType);
    }

    @SuppressWarnings("unchecked") // The rows are read with these very types.
    private DataType<Object> checked(String column, Schema stored, DataType<?> given) {
        if (!given.schema().equals(stored)) {
            throw new WeirException("The " + column + " of " + table.name() + " is stored as " + stored + ", not as "
                    + given.schema() + ". Give a type of the stored schema, or read the table with rows().");
        }
        return (DataType<Object>) given;
    }

    ToIntFunction<Object> keyHash() {
        return KeyEquality.of(keyType)::hash;
    }

    /** How many shares keep each within about a budget. A converted table may come from any stored one. */
    int sharesIn(Segment segment, long budgetBytes) throws IOException {
        long rows = 0;
        long bytes = 0;
        TableList stored = segment.tables();
        for (Table source : stored.find(table.name()).map(List::of).orElse(stored.list())) {
            for (Segment.PlacedFrame block : segment.blocksOf(source.name())) {
                rows += block.frame().rows();
                bytes += block.frame().bytes();
            }
        }
        return Share.within(budgetBytes, rows, DECODED_PER_STORED_BYTE * bytes).size();
    }

    List<StoredRow> load(Share share) {
        TableContents contents = TableContents.empty(keyType, subKeyType, valueType);
        Skipper subKeySkipper = LiveRows.subKeySkipper(table);
        blocks.replay(table.name()::equals, block -> contents.apply(block, share, subKeySkipper));
        List<StoredRow> rows = new ArrayList<>();
        contents.forEach(rows::add);
        return rows;
    }
}
