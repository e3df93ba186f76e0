package dev.weir.flink.job;

import dev.weir.error.WeirException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;

/** Savepoints and retained checkpoints in local folders. */
public final class Snapshots {
    /** The file that makes a folder one. */
    public static final String METADATA = AbstractFsCheckpointStorageAccess.METADATA_FILE_NAME;

    private Snapshots() {}

    public static boolean isIn(Path folder) {
        return Files.isRegularFile(folder.resolve(METADATA));
    }

    public static void requireIn(Path folder) {
        if (!isIn(folder)) {
            throw new WeirException(
                    "There is no savepoint in " + folder + ". Name the local folder that holds " + METADATA + ".");
        }
    }

    public static CheckpointMetadata metadataIn(Path folder) throws IOException {
        requireIn(folder);
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(METADATA))))) {
            return Checkpoints.loadCheckpointMetadata(in, Snapshots.class.getClassLoader(), uriOf(folder));
        }
    }

    /** Flink takes a URI without its escapes. */
    public static String uriOf(Path path) {
        return "file:" + path.toAbsolutePath().normalize();
    }
}
