package dev.weir.server;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;

/** Clears away the native libraries that DuckDB and Arrow unpack, which a process that is killed would leave behind. */
final class TemporaryFolder {
    private TemporaryFolder() {}

    static void empty(Path folder) {
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            file.delete();
        }
    }

    static void delete(Path folder) {
        empty(folder);
        folder.toFile().delete();
    }
}
