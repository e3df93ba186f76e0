package dev.weir.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.error.WeirException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A file that is open for one writer alone, and whose entry in its folder is durable. */
final class LockedFile implements Closeable {
    /**
     * The files that this process has locked. They must not even be opened again: on POSIX, closing any descriptor of
     * a file drops the process's lock on it. Their channels are kept here because the collector would close one
     * that its owner abandoned, and a new file could then get the same identity.
     */
    private static final Map<Object, FileChannel> HELD = new HashMap<>();

    private final Path path;
    private final FileChannel channel;
    private final Object identity;

    private LockedFile(Path path, FileChannel channel, Object identity) {
        this.path = path;
        this.channel = channel;
        this.identity = identity;
    }

    /** Opens an absolute path, and makes the file and its folders if they are missing. */
    static LockedFile open(Path path) throws IOException {
        Path folder = Objects.requireNonNull(path.getParent());
        createDurably(folder);
        synchronized (HELD) {
            if (isLockedHere(path)) {
                throw inUse(path);
            }
            FileChannel channel = FileChannel.open(path, CREATE, READ, WRITE);
            try {
                if (channel.tryLock() == null) {
                    throw inUse(path);
                }
                sync(folder);
                Object identity = identify(path);
                HELD.put(identity, channel);
                return new LockedFile(path, channel, identity);
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
        }
    }

    static boolean isLockedHere(Path path) throws IOException {
        synchronized (HELD) {
            FileChannel holder = Files.exists(path) ? HELD.get(identify(path)) : null;
            return holder != null && holder.isOpen(); // an interrupt closes a channel, and its lock goes with it
        }
    }

    FileChannel channel() {
        return channel;
    }

    /** False once the file has been deleted, renamed or replaced. */
    boolean isStillAtItsPath() throws IOException {
        return Files.exists(path) && identify(path).equals(identity);
    }

    private static Object identify(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    private static WeirException inUse(Path path) {
        return new WeirException("Another sink is writing to " + path + ". Stop that run, or choose another output.");
    }

    private static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDurably(parent);
            Files.createDirectories(folder);
            sync(parent);
        }
    }

    static void sync(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            HELD.remove(identity, channel);
            channel.close();
        }
    }
}
