package dev.weir.kafka;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.weir.error.WeirException;

/** Protocol Buffers, one bare message a record. Needs {@code com.google.protobuf:protobuf-java}. */
public final class ProtobufFormat {
    private ProtobufFormat() {}

    /** @param prototype any message of the generated class, such as {@code Order.getDefaultInstance()} */
    @SuppressWarnings("unchecked")
    public static <T extends Message> Format<T> of(T prototype) {
        String name = "protobuf:" + prototype.getDescriptorForType().getFullName();
        return Format.custom(name, (Class<T>) prototype.getClass(), new Codec<>(prototype));
    }

    private record Codec<T extends Message>(T prototype) implements MessageCodec<T> {
        @Override
        public byte[] toBytes(T message) {
            return message.toByteArray();
        }

        @Override
        @SuppressWarnings("unchecked")
        public T fromBytes(byte[] bytes) {
            try {
                return (T) prototype.getParserForType().parseFrom(bytes);
            } catch (InvalidProtocolBufferException e) {
                throw new WeirException(
                        "This is not a Protobuf "
                                + prototype.getDescriptorForType().getFullName() + ": " + e.getMessage(),
                        e);
            }
        }
    }
}
