package dev.weir.server;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;

/** Clears away what DuckDB and Arrow have unpacked or put aside, which a process that is killed would leave behind. */
final class TemporaryFolder {
    private TemporaryFolder() {}

    /** Several threads or processes may do so at once. The folder is private, and nothing makes links in it. */
    static void delete(Path folder) {
        for (File entry : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            delete(entry.toPath());
        }
        folder.toFile().delete();
    }
}
