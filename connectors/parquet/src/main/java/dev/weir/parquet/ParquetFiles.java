package dev.weir.parquet;

import dev.weir.error.WeirException;
import dev.weir.files.FileAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The files of a source, as they were when it was opened. */
final class ParquetFiles {
    private final SortedMap<String, Path> paths;
    private final Map<String, Integer> checksums = new HashMap<>();

    ParquetFiles(Path input) {
        paths = new TreeMap<>(FileAccess.list(input));
        if (!Files.isRegularFile(input)) {
            // Spark and Hive keep such things as _SUCCESS and _temporary beside the data.
            paths.keySet().removeIf(name -> name.startsWith("_") || name.contains("/_"));
        }
    }

    List<String> names() {
        return List.copyOf(paths.keySet());
    }

    Path path(String name) {
        return Objects.requireNonNull(paths.get(name), name);
    }

    int checksum(String name) {
        return checksums.computeIfAbsent(name, unused -> checksumOf(path(name)));
    }

    /** Refuses to resume unless going on gives the same records, in the same order, as reading afresh. */
    void verify(Map<String, ParquetPosition> positions) {
        positions.forEach((name, position) -> {
            if (!paths.containsKey(name)) {
                throw FileAccess.cannotResume(
                        "The file " + name + " was read earlier, and is no longer part of the input.");
            }
            if (checksum(name) != position.checksum()) {
                throw FileAccess.cannotResume("The input " + path(name) + " has changed since it was begun.");
            }
        });
        String current = positions.keySet().stream().max(String::compareTo).orElse("");
        for (String name : paths.headMap(current).keySet()) {
            if (!positions.containsKey(name)) {
                throw FileAccess.cannotResume("The input " + path(name) + " is new, but comes before " + path(current)
                        + ", which has been begun.");
            }
        }
    }

    private static int checksumOf(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new WeirException(
                    "The input " + file + " is not a regular file. Parquet cannot be read from a pipe.");
        }
        CRC32C checksum = new CRC32C();
        try (InputStream content = new CheckedInputStream(Files.newInputStream(file), checksum)) {
            content.transferTo(OutputStream.nullOutputStream());
            return (int) checksum.getValue();
        } catch (IOException e) {
            throw FileAccess.cannotRead(file, e);
        }
    }
}
