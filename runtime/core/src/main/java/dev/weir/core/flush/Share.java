package dev.weir.core.flush;

import dev.weir.core.operator.Time;
import dev.weir.window.Window;
import java.time.Instant;

/** One key's part of the flush that covers the time from {@code start} up to {@code end}, in milliseconds. */
public record Share<K, V>(long start, long end, K key, V value) {
    static <K, V> Share<K, V> ofAllTime(K key, V value) {
        return new Share<>(Time.NONE, 0, key, value);
    }

    Window window() {
        return start == Time.NONE
                ? Window.ALL_TIME
                : new Window(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end));
    }
}
