package dev.weir.engine;

import dev.weir.Options;
import dev.weir.store.FolderInUseException;
import java.time.Duration;
import java.util.function.Supplier;

/** Waits for another run to let go of a state folder, as in a rolling deploy. */
final class FolderWait {
    private static final long PAUSE_MILLIS = 50;

    private FolderWait() {}

    /** Tries to open the folder until that works or {@link Options#waitForLock} is over. */
    static <T> T open(Options options, Supplier<T> opening) {
        long start = System.nanoTime();
        for (boolean first = true; ; first = false) {
            try {
                return opening.get();
            } catch (FolderInUseException inUse) {
                if (Duration.ofNanos(System.nanoTime() - start).compareTo(options.waitForLock()) >= 0) {
                    throw inUse;
                }
                if (first) {
                    System.getLogger("dev.weir")
                            .log(
                                    System.Logger.Level.INFO,
                                    "Waiting for the run in " + options.stateFolder() + " to stop.");
                }
                try {
                    Thread.sleep(PAUSE_MILLIS);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw inUse;
                }
            }
        }
    }
}
