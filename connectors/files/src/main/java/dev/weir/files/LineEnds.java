package dev.weir.files;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds line feeds, eight bytes at a time. */
final class LineEnds {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LINE_FEEDS = 0x0A0A0A0A0A0A0A0AL;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private LineEnds() {}

    /** Stores the index after each of the first {@code max} line feeds in a range, and returns how many there are. */
    static int find(byte[] bytes, int from, int to, int[] ends, int max) {
        int count = 0;
        int i = from;
        for (; i < to - (Long.BYTES - 1); i += Long.BYTES) {
            for (long found = lineFeeds((long) WORDS.get(bytes, i)); found != 0; found &= found - 1) {
                ends[count++] = i + (Long.numberOfTrailingZeros(found) >>> 3) + 1;
                if (count == max) {
                    return count;
                }
            }
        }
        for (; i < to && count < max; i++) {
            if (bytes[i] == '\n') {
                ends[count++] = i + 1;
            }
        }
        return count;
    }

    /** Sets the high bit of exactly those bytes that are line feeds: no carry crosses from one byte to the next. */
    private static long lineFeeds(long word) {
        long differences = word ^ LINE_FEEDS;
        return ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
    }
}
