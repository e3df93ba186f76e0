package dev.weir.flink.state;

import dev.weir.error.WeirException;
import dev.weir.type.Schema;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** A serializer of one of Weir's types. A checkpoint describes it by its schema alone. */
abstract class SchemaSerializer extends PlainSerializer<Object> {
    final Schema schema;

    /** Null in one that was restored from a checkpoint, which knows none of the pipeline's classes. */
    final @Nullable Column column;

    SchemaSerializer(Schema schema, @Nullable Column column) {
        this.schema = schema;
        this.column = column;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SchemaSerializer that && getClass().isInstance(that) && schema.equals(that.schema);
    }

    @Override
    public int hashCode() {
        return schema.hashCode();
    }

    /** Flink makes an empty one of a subclass, and has it read itself. Checkpoints name those, so they must keep their names. */
    abstract static class Description<S extends SchemaSerializer> implements TypeSerializerSnapshot<Object> {
        @SuppressWarnings("NullAway.Init")
        S serializer;

        /** Reads what follows the schema. */
        abstract S read(Schema schema, DataInputView in) throws IOException;

        /**
         * How what was written with another schema serves.
         *
         * @throws WeirException if it does not
         */
        abstract TypeSerializerSchemaCompatibility<Object> upgrade(Schema stored, Column column);

        boolean hasFormOf(SchemaSerializer stored) {
            return serializer.getClass().isInstance(stored);
        }

        final Description<S> of(S described) {
            serializer = described;
            return this;
        }

        @Override
        public final int getCurrentVersion() {
            return 1;
        }

        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            StringSerializer.INSTANCE.serialize(serializer.schema.toString(), out);
        }

        @Override
        public final void readSnapshot(int version, DataInputView in, ClassLoader loader) throws IOException {
            serializer = read(Schema.parse(StringSerializer.INSTANCE.deserialize(in)), in);
        }

        @Override
        public final TypeSerializer<Object> restoreSerializer() {
            return serializer.duplicate();
        }

        @Override
        public final TypeSerializerSchemaCompatibility<Object> resolveSchemaCompatibility(
                TypeSerializerSnapshot<Object> old) {
            if (!(old instanceof Description<?> stored) || !hasFormOf(stored.serializer)) {
                return TypeSerializerSchemaCompatibility.incompatible();
            } else if (stored.serializer.schema.equals(serializer.schema)) {
                return TypeSerializerSchemaCompatibility.compatibleAsIs();
            } else if (serializer.column == null) {
                return TypeSerializerSchemaCompatibility.incompatible();
            }
            try {
                return upgrade(stored.serializer.schema, serializer.column);
            } catch (WeirException refusal) {
                throw new SuppressRestartsException(refusal);
            }
        }
    }
}
