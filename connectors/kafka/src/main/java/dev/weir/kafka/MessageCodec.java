package dev.weir.kafka;

import dev.weir.type.CustomCodec;

/** A codec that can serve as a serde too, since it throws nothing checked. */
interface MessageCodec<T> extends CustomCodec<T> {
    @Override
    byte[] toBytes(T value);

    @Override
    T fromBytes(byte[] bytes);
}
