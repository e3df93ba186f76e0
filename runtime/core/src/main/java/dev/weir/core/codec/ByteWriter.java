package dev.weir.core.codec;

import dev.weir.error.WeirException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** A growing array of bytes, for one thread. Fixed-width numbers are little-endian. {@link ByteReader} reads it back. */
public class ByteWriter {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** The bit of each byte of a varint that says another byte follows. */
    static final long CONTINUATION_BITS = 0x8080808080808080L;

    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private byte[] bytes;
    private int size;

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    /** Writes the low eight bits. */
    public void writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    /** Writes the low sixteen bits. */
    public void writeShort(int value) {
        writeLong(value);
        size -= Long.BYTES - Short.BYTES;
    }

    public void writeInt(int value) {
        writeLong(value);
        size -= Integer.BYTES;
    }

    public void writeLong(long value) {
        reserve(Long.BYTES);
        LONGS.set(bytes, size, value);
        size += Long.BYTES;
    }

    /** Writes the value as unsigned, in one to five bytes. */
    public void writeVarInt(int value) {
        writeVarLong(Integer.toUnsignedLong(value));
    }

    /** Writes the value as unsigned, seven bits to a byte and low bits first, in one to ten bytes. */
    public void writeVarLong(long value) {
        if (value >>> 56 != 0) {
            writeLongVarLong(value);
            return;
        }
        reserve(Long.BYTES);
        size = putVarLong(bytes, size, value);
    }

    /** Stores a value of up to 56 bits, and returns where it ends. A loop would mispredict whenever the lengths vary. */
    private static int putVarLong(byte[] target, int at, long value) {
        long groups = spread(value);
        int lastByteShift = (63 - Long.numberOfLeadingZeros(groups | 1)) & 56;
        LONGS.set(target, at, groups | (CONTINUATION_BITS & ((1L << lastByteShift) - 1)));
        return at + (lastByteShift >>> 3) + 1;
    }

    private void writeLongVarLong(long value) {
        writeLong(spread(value) | CONTINUATION_BITS);
        writeByte((int) (value >>> 56));
        if (value < 0) {
            writeByte(1);
        }
    }

    /** Moves each of the low eight groups of seven bits into a byte of its own. */
    private static long spread(long value) {
        long halves = (value & 0x000000000FFFFFFFL) | ((value & 0x00FFFFFFF0000000L) << 4);
        long quarters = (halves & 0x00003FFF00003FFFL) | ((halves & 0x0FFFC0000FFFC000L) << 2);
        return (quarters & 0x007F007F007F007FL) | ((quarters & 0x3F803F803F803F80L) << 1);
    }

    /** Writes 0, -1, 1, -2 as the varints 0, 1, 2, 3, so that small numbers of either sign are short. */
    public void writeSignedVarLong(long value) {
        writeVarLong(zigzag(value));
    }

    /** Writes the values at the first {@code count} of these indexes, each as {@link #writeSignedVarLong} does. */
    public void writeSignedVarLongs(long[] values, int[] indexes, int count) {
        reserve(Math.multiplyExact(count, Long.BYTES));
        if (!putSingleBytes(values, indexes, count) && !putVarLongs(values, indexes, count)) {
            for (int index = 0; index < count; index++) {
                writeSignedVarLong(values[indexes[index]]);
            }
        }
    }

    /** Gives up, with nothing written, at a value that takes more than a byte. */
    private boolean putSingleBytes(long[] values, int[] indexes, int count) {
        byte[] target = bytes;
        int start = size;
        for (int index = 0; index < count; index++) {
            long value = zigzag(values[indexes[index]]);
            if (value >>> 7 != 0) {
                return false;
            }
            target[start + index] = (byte) value;
        }
        size = start + count;
        return true;
    }

    /** Gives up, with nothing written, if a value takes more than eight bytes. */
    private boolean putVarLongs(long[] values, int[] indexes, int count) {
        byte[] target = bytes;
        int end = size;
        long allBits = 0;
        for (int index = 0; index < count; index++) {
            long value = zigzag(values[indexes[index]]);
            allBits |= value;
            end = putVarLong(target, end, value);
        }
        boolean fit = allBits >>> 56 == 0;
        size = fit ? end : size;
        return fit;
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    /** Writes the bytes alone, without their length. */
    public void writeBytes(byte[] source) {
        writeBytes(source, 0, source.length);
    }

    public void writeBytes(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    /** Writes the length as a varint, then the bytes. */
    public void writeSizedBytes(byte[] source) {
        writeVarInt(source.length);
        writeBytes(source);
    }

    /** Writes the length in bytes as a varint, then UTF-8 in which an unpaired surrogate is kept. */
    @SuppressWarnings("deprecation") // that getBytes drops high bytes, and is a plain copy where there are none
    public void writeString(String text) {
        int start = size;
        int length = text.length();
        writeVarInt(length);
        reserve(length);
        int allChars = 0;
        for (int i = 0; i < length; i++) {
            allChars |= text.charAt(i);
        }
        if (allChars >= 0x80) {
            size = start;
            writeSizedBytes(Wtf8.encode(text));
            return;
        }
        text.getBytes(0, length, bytes, size);
        size += length;
    }

    public int size() {
        return size;
    }

    /** Forgets all but the first {@code size} bytes, and keeps the capacity. */
    public void truncate(int size) {
        Objects.checkFromToIndex(0, size, this.size);
        this.size = size;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** The array whose first {@link #size()} bytes are the content. It is not a copy, and the next write may replace it. */
    public byte[] array() {
        return bytes;
    }

    private void reserve(int length) {
        if (length > bytes.length - size) {
            grow((long) size + length);
        }
    }

    private void grow(long needed) {
        if (needed > MAX_BYTES) {
            throw new WeirException("The data to be written in one piece takes more than 2 GiB. Store smaller values.");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length)));
    }
}
