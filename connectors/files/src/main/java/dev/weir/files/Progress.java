package dev.weir.files;

import java.util.HashMap;
import java.util.Map;

/** How many of the input's bytes on disk have been read. Reading part of a file again adds nothing. */
final class Progress {
    private final long total;
    private final Map<String, Long> furthest = new HashMap<>();
    private volatile double share;
    private long read;

    Progress(long total) {
        this.total = total;
    }

    void reach(String file, long bytes) {
        long gained = bytes - furthest.getOrDefault(file, 0L);
        if (gained > 0) {
            furthest.put(file, bytes);
            read += gained;
            share = Math.min(1, (double) read / total);
        }
    }

    /** Any thread may ask. */
    double share() {
        return total == 0 ? 1 : share;
    }
}
