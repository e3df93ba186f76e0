package dev.weir.move;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Codec;
import dev.weir.core.plan.StateSpec;
import dev.weir.store.Spool;
import dev.weir.store.StoredRow;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A table's rows on their way into a folder. A savepoint gives them a part of the keys at a time, and a folder takes them a table at a time. */
final class SpooledTable implements AutoCloseable {
    final Table table;
    final StateSpec spec;

    private final Spool spool = new Spool();
    private final Codecs writing;

    private record Codecs(Codec<Object> keys, @Nullable Codec<Object> subKeys, Codec<Object> values) {
        Codecs(Table table, @Nullable DataType<?> subKey, DataType<?> value) {
            this(
                    Shapes.codecOf(table.key().toDataType()),
                    subKey == null ? null : Shapes.codecOf(subKey),
                    Shapes.codecOf(value));
        }
    }

    SpooledTable(Table table) {
        this.table = table;
        this.spec = Shapes.specOf(table);
        this.writing = new Codecs(table, spec.subKeyType(), spec.valueType());
    }

    /** Takes a row with the types of {@link #spec}. */
    void add(StoredRow row) {
        spool.add(out -> {
            writing.keys.write(row.key(), out);
            if (writing.subKeys != null) {
                writing.subKeys.write(requireNonNull(row.subKey()), out);
            }
            writing.values.write(row.value(), out);
        });
    }

    /** Gives them without any classes. */
    Iterator<StoredRow> rows() {
        Codecs reading = new Codecs(
                table,
                table.subKey().map(Schema::toDataType).orElse(null),
                table.value().toDataType());
        return spool.read()
                .map(in -> new StoredRow(
                        reading.keys.read(in),
                        reading.subKeys == null ? null : reading.subKeys.read(in),
                        reading.values.read(in)))
                .iterator();
    }

    @Override
    public void close() {
        spool.close();
    }
}
