package dev.weir.store;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The machine's file system, through file channels. */
enum RealDisk implements Disk {
    INSTANCE;

    @Override
    public void createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    @Override
    public List<String> list(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                names.add(entry.getFileName().toString());
            }
        }
        return names;
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            despiteInterrupt(() -> channel.force(true));
        }
    }

    @Override
    public DiskFile open(Path file, Access access) throws IOException {
        return new ChannelFile(
                switch (access) {
                    case READ -> FileChannel.open(file, READ);
                    case WRITE -> FileChannel.open(file, READ, WRITE);
                    case CREATE -> FileChannel.open(file, READ, WRITE, CREATE_NEW);
                });
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Path file) throws IOException {
        Files.delete(file);
    }

    @Override
    public Optional<Closeable> tryLock(Path file) throws IOException {
        return FileLocks.tryLock(file);
    }

    /**
     * A channel closes itself when an interrupted thread uses it, and a job that is told to stop must still commit. An
     * interrupt that arrives during the call fails it, like any other I/O error.
     */
    private static void despiteInterrupt(IoAction action) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private record ChannelFile(FileChannel channel) implements DiskFile {
        @Override
        public long size() throws IOException {
            long[] size = new long[1];
            despiteInterrupt(() -> size[0] = channel.size());
            return size[0];
        }

        @Override
        public void read(long offset, ByteBuffer into) throws IOException {
            long origin = offset - into.position();
            despiteInterrupt(() -> {
                int read = 0;
                while (into.hasRemaining() && read >= 0) {
                    read = channel.read(into, origin + into.position());
                }
            });
        }

        @Override
        public void write(long offset, ByteBuffer from) throws IOException {
            long origin = offset - from.position();
            despiteInterrupt(() -> {
                while (from.hasRemaining()) {
                    channel.write(from, origin + from.position());
                }
            });
        }

        @Override
        public void truncate(long size) throws IOException {
            despiteInterrupt(() -> channel.truncate(size));
        }

        @Override
        public void sync() throws IOException {
            despiteInterrupt(() -> channel.force(false));
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
