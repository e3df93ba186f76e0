package dev.weir.files;

import dev.weir.error.WeirException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SortedMap;

/** What Weir's connectors for other formats share with this one. Pipelines have no use for it. */
public final class FileAccess {
    private FileAccess() {}

    /** The files that a file, folder or pattern stands for, by their relative names and in reading order. */
    public static SortedMap<String, Path> list(Path input) {
        return InputFiles.find(input).paths();
    }

    /** Keeps other writers from an absolute path, which is made if it is missing, with its folders. */
    public static Closeable lock(Path file) throws IOException {
        return LockedFile.open(file);
    }

    /** Makes a folder's entries durable. */
    public static void sync(Path folder) throws IOException {
        LockedFile.sync(folder);
    }

    /** @param change a sentence on how the input differs from what was read */
    public static WeirException cannotResume(String change) {
        return FileErrors.cannotResume(change);
    }

    public static WeirException cannotRead(Path path, IOException cause) {
        return FileErrors.cannotRead(path, cause);
    }

    public static WeirException cannotWrite(Path path, IOException cause) {
        return FileErrors.cannotWrite(path, cause);
    }
}
