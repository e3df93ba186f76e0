package dev.weir.store;

import dev.weir.error.WeirException;
import java.nio.file.Path;

/** Another run holds the state folder's lock. */
public final class FolderInUseException extends WeirException {
    FolderInUseException(Path folder) {
        super("The state folder " + folder
                + " is in use by another run. Stop that run, or give this one a folder of its own with --state.");
    }
}
