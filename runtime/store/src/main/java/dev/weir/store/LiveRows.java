package dev.weir.store;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Skipper;
import java.util.stream.IntStream;

/** Some rows of a table, still in the stored format. Each reader starts at its row's value. */
public final class LiveRows {
    private final EncodedColumn keys;
    private final EncodedColumn subKeys;
    private final EncodedColumn values;
    private final int[] rows;
    private final int size;

    /** Those of a block's rows that the first {@code size} elements of {@code rows} name. */
    LiveRows(EncodedColumn keys, EncodedColumn subKeys, EncodedColumn values, int[] rows, int size) {
        this.keys = keys;
        this.subKeys = subKeys;
        this.values = values;
        this.rows = rows;
        this.size = size;
    }

    /** All the rows of a block of puts. */
    public static LiveRows of(Table table, Block block) {
        int count = block.rows();
        return new LiveRows(
                EncodedColumn.split(block.keys(), count, Skipper.of(table.key().toDataType())),
                EncodedColumn.split(block.subKeys(), count, subKeySkipper(table)),
                EncodedColumn.split(
                        block.values(), count, Skipper.of(table.value().toDataType())),
                IntStream.range(0, count).toArray(),
                count);
    }

    static Skipper subKeySkipper(Table table) {
        return table.subKey().map(schema -> Skipper.of(schema.toDataType())).orElse(in -> {});
    }

    public int size() {
        return size;
    }

    public ByteReader key(int row) {
        return keys.reader(rows[row]);
    }

    public ByteReader subKey(int row) {
        return subKeys.reader(rows[row]);
    }

    public ByteReader value(int row) {
        return values.reader(rows[row]);
    }

    /** The bytes that a row's key, sub-key and value take. */
    public int bytes(int row) {
        return keys.length(rows[row]) + subKeys.length(rows[row]) + values.length(rows[row]);
    }
}
