package dev.weir.core.codec;

import dev.weir.type.DataType;

/** Turns values into Weir's stored format and back, without loss. Thread-safe. */
public interface Codec<T> {
    @SuppressWarnings("unchecked")
    static <T> Codec<T> of(DataType<T> type) {
        return (Codec<T>) type.accept(new Codecs());
    }

    /** Writes a value that fits the type, as one that a {@link Freezer} returned does. */
    void write(T value, ByteWriter out);

    /** Reads a new value, whose collections are unmodifiable. */
    T read(ByteReader in);

    default byte[] encode(T value) {
        ByteWriter out = new ByteWriter(32);
        write(value, out);
        return out.toByteArray();
    }

    /** Reads a value that takes up the whole array. */
    default T decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        T value = read(in);
        if (in.hasRemaining()) {
            throw ByteReader.damaged("bytes are left over after a value");
        }
        return value;
    }
}
