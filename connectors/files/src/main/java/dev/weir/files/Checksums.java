package dev.weir.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** The CRC-32C of a file's first bytes, by which both sources and sinks recognise a file. */
final class Checksums {
    private static final int REVERSED_POLYNOMIAL = 0x82F63B78;
    private static final int BUFFER_BYTES = 64 << 10;

    private Checksums() {}

    /** Whether the input has {@code length} more bytes, with this checksum. Consumes them. */
    static boolean matches(InputStream input, long length, int expected) throws IOException {
        Checksum checksum = new CRC32C();
        byte[] buffer = new byte[BUFFER_BYTES];
        for (long left = length; left > 0; ) {
            int count = input.read(buffer, 0, (int) Math.min(left, buffer.length));
            if (count < 0) {
                return false;
            }
            checksum.update(buffer, 0, count);
            left -= count;
        }
        return (int) checksum.getValue() == expected;
    }

    /**
     * A checksum that goes on from a saved value. {@link CRC32C} takes no seed, so this runs its shift register
     * backwards to find the four bytes that lead to the value.
     */
    static Checksum continuing(int value) {
        int register = ~value;
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            register = register < 0 ? ((register ^ REVERSED_POLYNOMIAL) << 1) | 1 : register << 1;
        }
        Checksum checksum = new CRC32C();
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            checksum.update(~register >>> shift);
        }
        return checksum;
    }
}
