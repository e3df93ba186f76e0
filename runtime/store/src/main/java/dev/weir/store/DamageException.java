package dev.weir.store;

import dev.weir.error.WeirException;
import java.nio.file.Path;

/** Bytes that are not what was written. Past the last confirmed commit they are a torn tail, and no error. */
final class DamageException extends WeirException {
    DamageException(Path file, long offset, String problem) {
        this(file + " is damaged at offset " + offset + ": " + problem);
    }

    private DamageException(String finding) {
        super("The state file " + finding
                + ". Restore the folder from a backup, or run with --fresh to discard its state and start over.");
    }

    static DamageException missing(Path file) {
        return new DamageException(file + " is missing");
    }
}
