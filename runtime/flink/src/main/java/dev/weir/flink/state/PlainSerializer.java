package dev.weir.flink.state;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** What Flink asks of a serializer beyond reading and writing, for values that are immutable and never reused. */
public abstract class PlainSerializer<T> extends TypeSerializer<T> {
    private static final int LONG_LENGTH = 0xFF;

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public TypeSerializer<T> duplicate() {
        return this;
    }

    @Override
    public @Nullable T createInstance() {
        return null;
    }

    @Override
    public T copy(T from) {
        return from;
    }

    @Override
    public final T copy(T from, T reuse) {
        return copy(from);
    }

    @Override
    public final void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public final T deserialize(T reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public final int getLength() {
        return -1;
    }

    protected static void writeSized(byte[] bytes, int length, DataOutputView out) throws IOException {
        out.writeByte(Math.min(length, LONG_LENGTH));
        if (length >= LONG_LENGTH) {
            out.writeInt(length);
        }
        out.write(bytes, 0, length);
    }

    protected static byte[] readSized(DataInputView in) throws IOException {
        int length = in.readUnsignedByte();
        byte[] bytes = new byte[length < LONG_LENGTH ? length : in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
