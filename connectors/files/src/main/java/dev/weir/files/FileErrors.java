package dev.weir.files;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the file system's failures into sentences; several of its exceptions carry nothing but a path. */
final class FileErrors {
    private FileErrors() {}

    static WeirException cannotRead(Path path, IOException cause) {
        return new WeirException("Cannot read " + path + ": " + reason(cause) + ".", cause);
    }

    static WeirException cannotResume(String change) {
        return new WeirException(change + " Restore the input, or start over with --fresh.");
    }

    static WeirException cannotWrite(Path path, IOException cause) {
        return new WeirException(
                "Cannot write " + path + ": " + reason(cause) + ". No output was lost; mend the cause and run again.",
                cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException denied) {
            return "permission to use " + denied.getFile() + " was denied";
        }
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (cause instanceof FileAlreadyExistsException obstacle) {
            return obstacle.getFile() + " is not a folder";
        }
        String reason = cause instanceof FileSystemException refusal ? refusal.getReason() : cause.getMessage();
        return reason == null ? cause.toString() : reason;
    }
}
