package dev.weir.core.source;

import dev.weir.core.run.Padded;
import java.util.Arrays;

/**
 * The timestamps assigned while one chunk was parsed, in order. Once the chunks before it are accounted for, each is
 * replaced by the watermark that its event carries.
 */
public final class Stamps extends Padded {
    long[] values = new long[16];
    int size;

    /** Returns the stamp's index. */
    public int add(long timestamp) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
        }
        values[size] = timestamp;
        return size++;
    }

    public long watermark(int index) {
        return values[index];
    }

    /** Makes room ahead of time. If {@link #add} often had to, the JIT would inline that, and then little else. */
    public void reserve(int stamps) {
        if (values.length < stamps) {
            values = Arrays.copyOf(values, stamps);
        }
    }

    public void clear() {
        size = 0;
    }
}
