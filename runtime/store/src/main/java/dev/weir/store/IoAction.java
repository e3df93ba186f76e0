package dev.weir.store;

import java.io.IOException;

/** A step that uses the disk. */
interface IoAction {
    void run() throws IOException;

    /** Runs a step after a failure, without letting a second failure hide the first. */
    static void tidyUp(Exception failure, IoAction step) {
        try {
            step.run();
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }
}
