package dev.weir.type;

import dev.weir.error.WeirException;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;

/** Values that the user's own codec turns into bytes. Weir sees only the bytes, and compares keys by them. */
public final class CustomType<T> extends AbstractType<T> implements DataType<T> {
    private final String name;
    private final CustomCodec<T> codec;

    CustomType(String name, Class<T> javaClass, CustomCodec<T> codec) {
        super(MethodType.methodType(javaClass).wrap().returnType());
        this.name = name;
        this.codec = codec;
    }

    /** The type that reads any custom value of this name as its bytes. */
    static CustomType<byte[]> opaque(String name) {
        return new CustomType<>(name, byte[].class, new Opaque());
    }

    public String name() {
        return name;
    }

    /** Calls the codec; what it throws becomes a {@link WeirException}. */
    public byte[] toBytes(T value) {
        try {
            return Objects.requireNonNull(codec.toBytes(value), "toBytes returned null");
        } catch (Exception e) {
            throw new WeirException("The codec '" + name + "' could not turn a value into bytes: " + e, e);
        }
    }

    /** Calls the codec; what it throws becomes a {@link WeirException}. */
    public T fromBytes(byte[] bytes) {
        try {
            return Objects.requireNonNull(codec.fromBytes(bytes), "fromBytes returned null");
        } catch (Exception e) {
            throw new WeirException("The codec '" + name + "' could not turn bytes into a value: " + e, e);
        }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitCustom(this);
    }

    @Override
    Object identity() {
        return List.of(name, codec.getClass().getName());
    }

    private static final class Opaque implements CustomCodec<byte[]> {
        @Override
        public byte[] toBytes(byte[] value) {
            return value;
        }

        @Override
        public byte[] fromBytes(byte[] bytes) {
            return bytes;
        }
    }
}
