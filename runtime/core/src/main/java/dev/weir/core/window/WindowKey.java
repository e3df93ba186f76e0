package dev.weir.core.window;

import dev.weir.window.Window;
import java.time.Instant;

/** One window of one key, as the key of a user's state. */
record WindowKey<K>(K key, long start, long end) {
    Window window() {
        return new Window(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end));
    }
}
