package dev.weir.engine.memory;

import dev.weir.store.spill.SpillProvider;
import java.nio.file.Path;
import java.util.Optional;

/** Where a machine puts the state that is past a run's budget. */
public interface Scratch {
    /** Empty if the spill module is absent. */
    Optional<SpillProvider> provider();

    /** Removes a store's folder, if it is there. */
    void wipe(Path folder);
}
