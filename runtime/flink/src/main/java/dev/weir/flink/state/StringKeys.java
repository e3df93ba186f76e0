package dev.weir.flink.state;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Writes and describes strings as Flink's own serializer does, but with one write for each. That makes one for each
 * character, and a checkpoint's stream takes a lock for each write.
 */
final class StringKeys extends PlainSerializer<String> {
    @Override
    public void serialize(String key, DataOutputView out) throws IOException {
        DataOutputSerializer whole = new DataOutputSerializer(key.length() + Integer.BYTES);
        StringSerializer.INSTANCE.serialize(key, whole);
        out.write(whole.getSharedBuffer(), 0, whole.length());
    }

    @Override
    public String deserialize(DataInputView in) throws IOException {
        return StringSerializer.INSTANCE.deserialize(in);
    }

    @Override
    public TypeSerializerSnapshot<String> snapshotConfiguration() {
        return StringSerializer.INSTANCE.snapshotConfiguration();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StringKeys;
    }

    @Override
    public int hashCode() {
        return StringKeys.class.getName().hashCode();
    }
}
