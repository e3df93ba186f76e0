package dev.weir.core.codec;

import dev.weir.type.ScalarType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.UUID;

/** The stored form of each scalar type. */
final class ScalarCodec implements Codec<Object> {
    private final ScalarType.Kind kind;

    private ScalarCodec(ScalarType.Kind kind) {
        this.kind = kind;
    }

    static Codec<?> of(ScalarType.Kind kind) {
        // The commonest two have classes of their own, small enough to inline.
        return switch (kind) {
            case LONG, UINT64 -> new OfLong();
            case STRING -> new OfString();
            default -> new ScalarCodec(kind);
        };
    }

    @Override
    public void write(Object value, ByteWriter out) {
        switch (kind) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE -> out.writeByte((Byte) value);
            case SHORT -> out.writeSignedVarLong((Short) value);
            case INT -> out.writeSignedVarLong((Integer) value);
            case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) value));
            case CHAR -> out.writeVarInt((Character) value);
            case BYTES -> out.writeSizedBytes((byte[]) value);
            case DECIMAL -> {
                out.writeSizedBytes(((BigDecimal) value).unscaledValue().toByteArray());
                out.writeSignedVarLong(((BigDecimal) value).scale());
            }
            case UUID -> {
                out.writeLong(((UUID) value).getMostSignificantBits());
                out.writeLong(((UUID) value).getLeastSignificantBits());
            }
            default -> TimeFormat.write(kind, value, out);
        }
    }

    @Override
    public Object read(ByteReader in) {
        try {
            return switch (kind) {
                case BOOLEAN -> in.readBoolean();
                case BYTE -> in.readByte();
                case SHORT -> readShort(in);
                case INT -> in.readSignedVarInt();
                case FLOAT -> Float.intBitsToFloat(in.readInt());
                case DOUBLE -> Double.longBitsToDouble(in.readLong());
                case CHAR -> (char) in.readBelow(Character.MAX_VALUE + 1);
                case BYTES -> in.readSizedBytes();
                case DECIMAL -> readDecimal(in);
                case UUID -> new UUID(in.readLong(), in.readLong());
                default -> TimeFormat.read(kind, in);
            };
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw ByteReader.damaged("a value is not a valid " + kind + " (" + e.getMessage() + ")");
        }
    }

    /** Most decimals fit a long, and need no {@code BigInteger}. */
    private static BigDecimal readDecimal(ByteReader in) {
        int length = in.readVarInt();
        if (length < 1 || length > Long.BYTES) {
            return new BigDecimal(new BigInteger(in.readBytes(length)), in.readSignedVarInt());
        }
        long unscaled = in.readByte();
        for (int i = 1; i < length; i++) {
            unscaled = (unscaled << Byte.SIZE) | (in.readByte() & 0xFF);
        }
        return BigDecimal.valueOf(unscaled, in.readSignedVarInt());
    }

    private static short readShort(ByteReader in) {
        long value = in.readSignedVarLong();
        if (value != (short) value) {
            throw ByteReader.damaged("a number has more than 16 bits");
        }
        return (short) value;
    }

    private static final class OfLong implements Codec<Long> {
        @Override
        public void write(Long value, ByteWriter out) {
            out.writeSignedVarLong(value);
        }

        @Override
        public Long read(ByteReader in) {
            return in.readSignedVarLong();
        }
    }

    private static final class OfString implements Codec<String> {
        @Override
        public void write(String value, ByteWriter out) {
            out.writeString(value);
        }

        @Override
        public String read(ByteReader in) {
            return in.readString();
        }
    }
}
