package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.type.Schema;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table's values, or its {@link Page}s of them, in Weir's stored format.
 *
 * <p>Flink reads a checkpoint before it meets the new pipeline, through a serializer that the checkpoint describes. That
 * one has only a schema, and leaves each value as bytes, for {@link Column#current} to upgrade.
 */
public final class ValueSerializer extends SchemaSerializer {
    private final boolean paged;
    private transient @Nullable ByteWriter scratch;

    private ValueSerializer(@Nullable Column column, Schema schema, boolean paged) {
        super(schema, column);
        this.paged = paged;
    }

    static ValueSerializer of(Column column) {
        return new ValueSerializer(column, column.type.schema(), false);
    }

    static ValueSerializer ofPages(Column column) {
        return new ValueSerializer(column, column.type.schema(), true);
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public TypeSerializer<Object> duplicate() {
        return new ValueSerializer(column, schema, paged);
    }

    @Override
    public Object copy(Object from) {
        if (from instanceof Cell cell) {
            return new Cell(cell.value);
        }
        return from instanceof Page page ? page.copy() : from;
    }

    @Override
    public void serialize(Object value, DataOutputView out) throws IOException {
        if (value instanceof Page page) {
            page.write(out, this::writeValue);
        } else {
            writeValue(value, out);
        }
    }

    private void writeValue(Object value, DataOutputView out) throws IOException {
        if (column == null) {
            byte[] bytes = ((Column.Stored) value).bytes();
            writeSized(bytes, bytes.length, out);
            return;
        }
        ByteWriter encoded = encode(column, value);
        writeSized(encoded.array(), encoded.size(), out);
    }

    int sizeOf(Object value) {
        return encode(requireNonNull(column), value).size();
    }

    private ByteWriter encode(Column current, Object value) {
        if (scratch == null) {
            scratch = new ByteWriter(64);
        }
        scratch.truncate(0);
        current.codec().write(current.current(Cell.open(value)), scratch);
        return scratch;
    }

    @Override
    public Object deserialize(DataInputView in) throws IOException {
        return paged ? Page.read(in, this::readEntry) : decode(readSized(in));
    }

    private Object readEntry(DataInputView in, Page page) throws IOException {
        byte[] bytes = readSized(in);
        page.bytesRead += bytes.length;
        return decode(bytes);
    }

    private Object decode(byte[] bytes) {
        return column == null
                ? new Column.Stored(schema, bytes)
                : column.codec().decode(bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return super.equals(other)
                && other instanceof ValueSerializer that
                && paged == that.paged
                && (column == null) == (that.column == null);
    }

    @Override
    public int hashCode() {
        return super.hashCode() + Boolean.hashCode(paged);
    }

    @Override
    public TypeSerializerSnapshot<Object> snapshotConfiguration() {
        return new Snapshot().of(this);
    }

    /** Follows all the upgrade rules. */
    public static final class Snapshot extends Description<ValueSerializer> {
        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            super.writeSnapshot(out);
            out.writeBoolean(serializer.paged);
        }

        @Override
        ValueSerializer read(Schema schema, DataInputView in) throws IOException {
            return new ValueSerializer(null, schema, in.readBoolean());
        }

        @Override
        boolean hasFormOf(SchemaSerializer stored) {
            return stored instanceof ValueSerializer values && values.paged == serializer.paged;
        }

        @Override
        TypeSerializerSchemaCompatibility<Object> upgrade(Schema stored, Column column) {
            return column.from(stored).isIdentity()
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
        }
    }
}
