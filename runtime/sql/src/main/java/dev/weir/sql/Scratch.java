package dev.weir.sql;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A private temporary folder, in which one DuckDB database keeps what does not fit its memory. */
final class Scratch implements AutoCloseable {
    /** Idle databases are never closed, and a signal may end the process in the middle of a query. */
    private static final Set<Scratch> OPEN = ConcurrentHashMap.newKeySet();

    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Scratch::close), "weir-sql-scratch"));
        } catch (IllegalStateException alreadyShuttingDown) {
            // The first query is part of a job's last commit, and must still run.
        }
    }

    /** Null where there is no temporary folder to write to. Queries that fit in memory run all the same. */
    private final @Nullable Path folder;

    Scratch() {
        folder = create();
        OPEN.add(this);
    }

    /** DuckDB makes the folder when it first needs it, so that a killed process mostly leaves none. */
    private static @Nullable Path create() {
        try {
            return choose(Path.of(System.getProperty("java.io.tmpdir")).toRealPath());
        } catch (IOException readOnly) {
            return null;
        }
    }

    /** What DuckDB makes is open to all, so it goes in a folder that is this user's alone. */
    static Path choose(Path temporary) throws IOException {
        String user = System.getProperty("user.name");
        Path home = temporary.resolve("weir-sql-" + user.replaceAll("\\W", "_"));
        try {
            Files.createDirectory(home, PosixFilePermissions.asFileAttribute(PRIVATE));
        } catch (FileAlreadyExistsException earlier) {
            PosixFileAttributes found =
                    Files.readAttributes(home, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!found.isDirectory()
                    || !found.owner().getName().equals(user)
                    || !found.permissions().equals(PRIVATE)) {
                return Files.createTempDirectory(temporary, "weir-sql");
            }
        } catch (UnsupportedOperationException notPosix) {
            return Files.createTempDirectory(temporary, "weir-sql");
        }
        return home.resolve(UUID.randomUUID().toString());
    }

    /** The value for DuckDB's {@code temp_directory}. */
    String setting() {
        return folder == null ? "" : folder.toString();
    }

    @Override
    public void close() {
        if (OPEN.remove(this) && folder != null) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            } catch (IOException | UncheckedIOException gone) {
                // Mostly it was never made. Whatever is left is in the system's temporary folder, which is cleared in
                // time.
            }
        }
    }
}
