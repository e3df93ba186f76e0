package dev.weir.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Locks that hold against other processes and against this one.
 *
 * <p>POSIX drops a process's lock when it closes any descriptor of the file, so a refused attempt must not open and
 * close one. Each lock file therefore has one channel, which stays open while anything in the JVM holds the lock, even
 * a copy of this class in another class loader.
 */
final class FileLocks {
    private static final Map<Object, FileChannel> CHANNELS = new HashMap<>();

    private FileLocks() {}

    static synchronized Optional<Closeable> tryLock(Path file) throws IOException {
        Object identity = createAndIdentify(file);
        FileChannel known = CHANNELS.get(identity);
        FileChannel channel = known != null ? known : FileChannel.open(file, StandardOpenOption.WRITE);
        CHANNELS.put(identity, channel);
        try {
            if (channel.tryLock() != null) {
                return Optional.of(() -> release(identity, channel));
            }
        } catch (OverlappingFileLockException heldInThisJvm) {
            return Optional.empty();
        } catch (IOException e) {
            release(identity, channel);
            throw e;
        }
        release(identity, channel);
        return Optional.empty();
    }

    private static Object createAndIdentify(Path file) throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException expected) {
            // A lock file outlives its lock: removing it would let two processes lock two different files.
        }
        Object inode = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
        return Objects.requireNonNullElse(inode, file.toRealPath());
    }

    private static synchronized void release(Object identity, FileChannel channel) throws IOException {
        CHANNELS.remove(identity, channel);
        channel.close();
    }
}
