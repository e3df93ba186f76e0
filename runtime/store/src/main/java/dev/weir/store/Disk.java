package dev.weir.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * All that a state folder needs from a file system, so that a test can put a faulty one in its place.
 *
 * <p>A file's creation, renaming or deletion is durable only after {@link #syncFolder}. A missing file or folder is a
 * {@link NoSuchFileException}.
 */
public interface Disk {
    /** The machine's own file system. */
    static Disk real() {
        return RealDisk.INSTANCE;
    }

    /** Durably creates a folder and its missing parents, unless it exists. */
    void createFolder(Path folder) throws IOException;

    /** The names in a folder, in no set order. */
    List<String> list(Path folder) throws IOException;

    void syncFolder(Path folder) throws IOException;

    DiskFile open(Path file, Access access) throws IOException;

    /** Renames a file within its folder in one step, replacing any file of the new name. */
    void rename(Path from, Path to) throws IOException;

    /** Removes a file's name. Whoever has the file open can still read it. */
    void delete(Path file) throws IOException;

    /**
     * Locks a file, which is created if need be, until the result is closed or the process ends. Empty if this process
     * or another holds the lock.
     */
    Optional<Closeable> tryLock(Path file) throws IOException;

    /** How a file is opened. */
    enum Access {
        /** An existing file, to read and sync. */
        READ,
        /** An existing file, to change too. */
        WRITE,
        /** A new file. The name must be free. */
        CREATE
    }
}
