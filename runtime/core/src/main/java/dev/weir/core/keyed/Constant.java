package dev.weir.core.keyed;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.type.DataType;
import java.io.Serializable;

/** A value that is part of a plan, such as a fold's zero. It travels by its type, so it need not be serializable. */
public final class Constant<T> implements Serializable {
    private final DataType<T> type;
    private final byte[] encoded;

    public Constant(DataType<T> type, T value) {
        this.type = type;
        this.encoded = Codec.of(type).encode(Freezer.of(type).freeze(value));
    }

    public DataType<T> type() {
        return type;
    }

    public T get() {
        return Codec.of(type).decode(encoded);
    }
}
