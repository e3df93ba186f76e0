package dev.weir.store.spill;

import java.nio.file.Path;

/** Found with {@link java.util.ServiceLoader}, once a run first nears its budget. */
public interface SpillProvider {
    /**
     * Makes an empty store.
     *
     * @param folder does not exist yet; the caller removes it after closing the store
     * @param memoryBytes what its caches and buffers may take
     */
    SpillStore open(Path folder, long memoryBytes);
}
