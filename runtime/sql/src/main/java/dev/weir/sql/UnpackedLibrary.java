package dev.weir.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The 70 MB of native code that DuckDB's driver copies to a temporary file. The driver removes that only at an orderly
 * exit, so a job that is killed again and again would fill the disk.
 */
final class UnpackedLibrary {
    /** A library that was installed has no number in its name. */
    private static final Pattern MAPPED = Pattern.compile("/.*/libduckdb_java\\d+\\.so$", Pattern.MULTILINE);

    private static final AtomicBoolean UNLINKED = new AtomicBoolean();

    private UnpackedLibrary() {}

    /** An exit waits for the thread, since the driver would leave half a copy behind. */
    static void loadInBackground() {
        if (!UNLINKED.get()) {
            CompletableFuture<Void> loaded = CompletableFuture.runAsync(
                    UnpackedLibrary::load, task -> new Thread(task, "weir-sql-load").start());
            Runtime.getRuntime().addShutdownHook(new Thread(loaded::join, "weir-sql-load-end"));
        }
    }

    private static void load() {
        try {
            Class.forName("org.duckdb.DuckDBNative");
            unlink();
        } catch (ClassNotFoundException | LinkageError unusable) {
            // The first query meets the same, and reports it.
        }
    }

    /** Once it is loaded, the file needs no name, and without one it goes with the process. */
    static void unlink() {
        if (UNLINKED.getAndSet(true)) {
            return;
        }
        try {
            Matcher file = MAPPED.matcher(new String(Files.readAllBytes(Path.of("/proc/self/maps")), UTF_8));
            if (file.find()) {
                new File(file.group()).delete();
            }
        } catch (IOException notLinux) {
            // It is left to the driver.
        }
    }
}
