package dev.weir.core.codec;

import java.util.Arrays;

/** The equality of a key or of a part of one. Unless a subclass knows a quicker way, it goes by the canonical bytes. */
abstract class KeyPart implements KeyEquality<Object> {
    /** Writes the canonical bytes, which never are the start of another key's. */
    abstract void write(Object key, ByteWriter out);

    @Override
    public int hash(Object key) {
        return hashBytes(canonical(key));
    }

    @Override
    public boolean equal(Object a, Object b) {
        return Arrays.equals(canonical(a), canonical(b));
    }

    @Override
    public final byte[] canonical(Object key) {
        ByteWriter out = new ByteWriter(32);
        write(key, out);
        return out.toByteArray();
    }

    static int combine(int hash, long next) {
        return KeyEquality.hashLong(hash * 0xC2B2AE3D27D4EB4FL + next);
    }

    static int hashBytes(byte[] bytes) {
        int hash = bytes.length;
        int i = 0;
        for (; i <= bytes.length - Long.BYTES; i += Long.BYTES) {
            hash = combine(hash, (long) ByteWriter.LONGS.get(bytes, i));
        }
        long tail = 0;
        for (; i < bytes.length; i++) {
            tail = tail << 8 | (bytes[i] & 0xFF);
        }
        return combine(hash, tail);
    }
}
