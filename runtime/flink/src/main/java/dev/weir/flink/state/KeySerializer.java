package dev.weir.flink.state;

import dev.weir.error.WeirException;
import dev.weir.type.Schema;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Writes a {@link Key} with its hash, so that it can be read without its class. Flink cannot change a key's bytes. */
public final class KeySerializer extends SchemaSerializer {
    KeySerializer(Schema schema, @Nullable Column column) {
        super(schema, column);
    }

    @Override
    public void serialize(Object key, DataOutputView out) throws IOException {
        byte[] bytes = ((Key) key).bytes();
        out.writeInt(key.hashCode());
        writeSized(bytes, bytes.length, out);
    }

    @Override
    public Object deserialize(DataInputView in) throws IOException {
        return new Key(in.readInt(), readSized(in));
    }

    @Override
    public TypeSerializerSnapshot<Object> snapshotConfiguration() {
        return new Snapshot().of(this);
    }

    /** Follows the renames of fields. */
    public static final class Snapshot extends Description<KeySerializer> {
        @Override
        KeySerializer read(Schema schema, DataInputView in) {
            return new KeySerializer(schema, null);
        }

        @Override
        TypeSerializerSchemaCompatibility<Object> upgrade(Schema stored, Column column) {
            if (!column.transcoderOf(stored).onlyRenames()) {
                throw new WeirException(
                        "The keys of '" + column.table + "' were " + stored + " and are now " + serializer.schema
                                + ". On Flink only their fields can be renamed. Make any other change in a state folder,"
                                + " between weir state from-savepoint and to-savepoint.");
            }
            return TypeSerializerSchemaCompatibility.compatibleAsIs();
        }
    }
}
