package dev.weir.core.upgrade;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.Codec;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** Reads a stored value, or a part of one, as its present type. */
interface Reading {
    /** Stands for a part that has an obstacle. */
    Reading REFUSED = in -> {
        throw new IllegalStateException();
    };

    static Reading of(DataType<?> type) {
        return Codec.of(type)::read;
    }

    @Nullable
    Object read(ByteReader in);
}
