package dev.weir.store.simulation;

import dev.weir.store.Disk;
import dev.weir.store.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A disk in memory whose faults follow from a seed. Any thread may use it; a file holds up to 2 GiB.
 *
 * <p>The fault model, all of which a state folder must survive:
 *
 * <ul>
 *   <li>A <b>crash</b> ends the process during an operation. A write leaves any prefix; another operation happens or
 *       does not. What was written stays readable, and stays unsynced.
 *   <li>A <b>failure</b> throws an {@link IOException}. A write leaves any prefix. A file's sync stores any part of the
 *       unsynced bytes and forgets the rest, as Linux does: they stay readable, but no later sync stores them. Another
 *       operation does not happen.
 *   <li>A <b>power loss</b> keeps any subset of a folder's unsynced creations, renamings and deletions, each of them
 *       whole. A file ends at any size between the least and the greatest since its last sync. Each byte that an
 *       unsynced write changed is new, old or garbage; old bytes include those once truncated away.
 * </ul>
 *
 * <p>A synced byte that no write changed is never harmed, and a folder exists durably once it is created.
 */
public final class SimulatedDisk implements Disk {
    private static final long NEVER = Long.MAX_VALUE;

    private final SplittableRandom random;
    private final Map<Path, SimulatedFolder> folders = new TreeMap<>();
    private final Map<Path, Object> lockHolders = new HashMap<>();
    private final Map<Long, String> failures = new HashMap<>();

    private long operations;
    private long crashAt = NEVER;
    private boolean crashed;
    /** Counts restarts, so that a file left open by an earlier process is dead. */
    private int process;

    public SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    /**
     * How many creations, writes, syncs, renamings, deletions and truncations were begun, over all restarts. They are
     * numbered from zero, so this is also the number of the next.
     */
    public synchronized long operations() {
        return operations;
    }

    /** Makes that operation, and every use of the disk after it, throw {@link SimulatedCrash} until a restart. */
    public synchronized void crashAt(long operation) {
        crashAt = operation;
    }

    /** Makes that one operation throw an {@link IOException} with the message. */
    public synchronized void failAt(long operation, String message) {
        failures.put(operation, message);
    }

    /** Ends the process if it still lives and starts another: open files die, and locks and planned faults go. */
    public synchronized void restart(boolean powerLoss) {
        if (powerLoss) {
            folders.values().forEach(folder -> folder.losePower(random));
        }
        lockHolders.clear();
        failures.clear();
        crashAt = NEVER;
        crashed = false;
        process++;
    }

    @Override
    public synchronized void createFolder(Path folder) throws IOException {
        requireAlive();
        if (!folders.containsKey(canonical(folder))) {
            operate(() -> folders.put(canonical(folder), new SimulatedFolder()));
        }
    }

    @Override
    public synchronized List<String> list(Path folder) throws IOException {
        return folder(folder).names();
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        operate(folder(folder)::sync);
    }

    @Override
    public synchronized DiskFile open(Path file, Access access) throws IOException {
        SimulatedFolder folder = folderOf(file);
        if (access == Access.CREATE) {
            operate(() -> folder.create(file));
        }
        return new OpenFile(folder.get(file), access);
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        operate(() -> folderOf(from).rename(from, to));
    }

    @Override
    public synchronized void delete(Path file) throws IOException {
        operate(() -> folderOf(file).delete(file));
    }

    /** Locks the name alone, and creates no file. */
    @Override
    public synchronized Optional<Closeable> tryLock(Path file) {
        requireAlive();
        Object holder = new Object();
        if (lockHolders.putIfAbsent(canonical(file), holder) != null) {
            return Optional.empty();
        }
        return Optional.of(() -> unlock(file, holder));
    }

    private synchronized void unlock(Path file, Object holder) {
        lockHolders.remove(canonical(file), holder);
    }

    private SimulatedFolder folderOf(Path file) throws IOException {
        return folder(file.resolveSibling(""));
    }

    private SimulatedFolder folder(Path path) throws IOException {
        requireAlive();
        SimulatedFolder folder = folders.get(canonical(path));
        if (folder == null) {
            throw new NoSuchFileException(path.toString());
        }
        return folder;
    }

    private static Path canonical(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private void requireAlive() {
        if (crashed) {
            throw new SimulatedCrash();
        }
    }

    /** Runs an operation that happens whole or not at all. */
    private void operate(Effect whole) throws IOException {
        operate(whole, () -> maybe(whole), () -> {});
    }

    private void operate(Effect whole, Effect beforeCrash, Effect beforeFailure) throws IOException {
        requireAlive();
        long operation = operations++;
        if (operation >= crashAt) {
            beforeCrash.apply();
            crashed = true;
            throw new SimulatedCrash();
        }
        String failure = failures.remove(operation);
        if (failure != null) {
            beforeFailure.apply();
            throw new IOException(failure);
        }
        whole.apply();
    }

    private void maybe(Effect effect) throws IOException {
        if (random.nextBoolean()) {
            effect.apply();
        }
    }

    private interface Effect {
        void apply() throws IOException;
    }

    private final class OpenFile implements DiskFile {
        private final SimulatedFile file;
        private final Access access;
        private final int owner = process;
        private volatile boolean closed;

        OpenFile(SimulatedFile file, Access access) {
            this.file = file;
            this.access = access;
        }

        @Override
        public long size() throws IOException {
            synchronized (SimulatedDisk.this) {
                requireOpen();
                return file.size();
            }
        }

        @Override
        public void read(long offset, ByteBuffer into) throws IOException {
            synchronized (SimulatedDisk.this) {
                requireOpen();
                file.read(offset, into);
            }
        }

        @Override
        public void write(long offset, ByteBuffer from) throws IOException {
            synchronized (SimulatedDisk.this) {
                requireWritable();
                Effect prefix = () -> file.write(offset, from, random.nextInt(from.remaining() + 1));
                operate(() -> file.write(offset, from, from.remaining()), prefix, prefix);
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            synchronized (SimulatedDisk.this) {
                requireWritable();
                operate(() -> file.truncate(size));
            }
        }

        @Override
        public void sync() throws IOException {
            synchronized (SimulatedDisk.this) {
                requireOpen();
                operate(file::sync, () -> maybe(file::sync), () -> file.failSync(random));
            }
        }

        @Override
        public void close() {
            closed = true;
        }

        private void requireOpen() throws IOException {
            if (crashed || owner != process) {
                throw new SimulatedCrash();
            }
            if (closed) {
                throw new ClosedChannelException();
            }
        }

        private void requireWritable() throws IOException {
            requireOpen();
            if (access == Access.READ) {
                throw new NonWritableChannelException();
            }
        }
    }
}
