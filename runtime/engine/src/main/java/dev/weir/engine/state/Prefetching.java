package dev.weir.engine.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a little of many rows, to bring them into the cache. The loops are short and do not branch on what they read, so
 * the processor overlaps their misses. A result means nothing, but must be kept, or the JIT would drop the reads.
 */
public final class Prefetching {
    private static final int ELEMENTS = 64;

    private Prefetching() {}

    static long touch(long[] numbers, int stride, int[] ids, int from, int to) {
        long sum = 0;
        for (int row = from; row < to && stride > 0; row++) {
            sum += numbers[ids[row] * stride];
        }
        // A row of several numbers may reach into the next cache line.
        for (int row = from; row < to && stride > 1; row++) {
            sum += numbers[ids[row] * stride + stride - 1];
        }
        return sum;
    }

    /** Reaches the first object of each row. */
    static long touch(@Nullable Object[] objects, int stride, int[] ids, int from, int to) {
        long sum = 0;
        for (int row = from; row < to && stride > 0; row++) {
            sum += objects[ids[row] * stride] == null ? 0 : 1;
        }
        for (int row = from; row < to && stride > 0; row++) {
            sum += touch(objects[ids[row] * stride]);
        }
        return sum;
    }

    /** Reaches the first elements, if this is a list. */
    static int touchElements(@Nullable Object object) {
        int sum = 0;
        if (object instanceof List<?> list) {
            for (int index = Math.min(list.size(), ELEMENTS) - 1; index >= 0; index--) {
                sum += touch(list.get(index));
            }
        }
        return sum;
    }

    /** Testing an object's class reads its header; a string's length lies with its characters. */
    public static int touch(@Nullable Object object) {
        return object instanceof String text ? text.length() : 0;
    }
}
