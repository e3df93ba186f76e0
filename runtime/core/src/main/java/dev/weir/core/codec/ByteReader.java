package dev.weir.core.codec;

import dev.weir.error.WeirException;
import java.util.Arrays;
import java.util.Objects;

/** Reads what a {@link ByteWriter} wrote, for one thread. A read past the end throws {@link WeirException}. */
public class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ByteReader(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.position = Objects.checkFromIndexSize(offset, length, bytes.length);
        this.end = offset + length;
    }

    /** Reads the next so many bytes of another, which skips them. */
    protected ByteReader(ByteReader whole, int length) {
        this(whole.bytes, whole.advance(length), length);
    }

    public byte readByte() {
        return bytes[advance(1)];
    }

    public boolean readBoolean() {
        byte value = readByte();
        if ((value & ~1) != 0) {
            throw damaged("a flag is neither 0 nor 1");
        }
        return value == 1;
    }

    public short readShort() {
        int at = advance(Short.BYTES);
        return (short) ((bytes[at] & 0xFF) | bytes[at + 1] << 8);
    }

    public int readInt() {
        int at = advance(Integer.BYTES);
        return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF) << 16 | bytes[at + 3] << 24;
    }

    public long readLong() {
        return (long) ByteWriter.LONGS.get(bytes, advance(Long.BYTES));
    }

    public int readVarInt() {
        long value = readVarLong();
        if (value >>> 32 != 0) {
            throw damaged("a number has more than 32 bits");
        }
        return (int) value;
    }

    public long readVarLong() {
        if (end - position >= Long.BYTES) {
            long word = (long) ByteWriter.LONGS.get(bytes, position);
            long lastBytes = ~word & ByteWriter.CONTINUATION_BITS;
            if (lastBytes != 0) {
                position += (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
                return gather(word & (lastBytes ^ (lastBytes - 1)));
            }
        }
        return readVarLongByBytes();
    }

    /** Packs the low seven bits of each byte together. */
    private static long gather(long groups) {
        long quarters = (groups & 0x007F007F007F007FL) | ((groups & 0x7F007F007F007F00L) >>> 1);
        long halves = (quarters & 0x00003FFF00003FFFL) | ((quarters & 0x3FFF00003FFF0000L) >>> 2);
        return (halves & 0x000000000FFFFFFFL) | ((halves & 0x0FFFFFFF00000000L) >>> 4);
    }

    private long readVarLongByBytes() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = readByte();
            if (shift == 63 && (next & ~1) != 0) {
                throw damaged("a number has more than 64 bits");
            }
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public long readSignedVarLong() {
        long zigzag = readVarLong();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public byte[] readBytes(int length) {
        int at = advance(length);
        return Arrays.copyOfRange(bytes, at, at + length);
    }

    public byte[] readSizedBytes() {
        return readBytes(readVarInt());
    }

    public String readString() {
        int length = readVarInt();
        return Wtf8.decode(bytes, advance(length), length);
    }

    public void skip(int length) {
        advance(length);
    }

    /** The index in the array of the next byte to be read. */
    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    /** Reads a signed varint that must fit an int. */
    int readSignedVarInt() {
        int zigzag = readVarInt();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Reads a varint that must be less than {@code limit}. */
    int readBelow(int limit) {
        long value = readVarLong();
        if (value < 0 || value >= limit) {
            throw damaged("a count or an index is out of range");
        }
        return (int) value;
    }

    /** Moves past some bytes and returns where they start. */
    private int advance(int length) {
        int start = position;
        if (length < 0 || length > end - start) {
            throw damaged("it ends in the middle of a value");
        }
        position = start + length;
        return start;
    }

    static WeirException damaged(String symptom) {
        return new WeirException("The stored data cannot be read: " + symptom
                + ". It is damaged or was written with another type; restore it from a backup.");
    }
}
