package dev.weir.sql;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a frame to a file beside its target, and renames it when it is whole. */
final class Export {
    private Export() {}

    static void write(Frame frame, Path file, FileFormat format, boolean replaces) {
        if (!replaces && Files.exists(file)) {
            throw new WeirException("The file " + file + " exists. Remove it, or name another.");
        }
        Path partial = file.toAbsolutePath().resolveSibling(".weir-" + UUID.randomUUID() + ".partial");
        try {
            Files.createFile(partial);
            try {
                fill(frame, partial.toRealPath(), format);
                if (replaces) {
                    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    Files.move(partial, file);
                }
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new WeirException(
                    "Cannot write " + file + ": " + e + ". Name a file in a folder that exists and has room.", e);
        }
    }

    private static void fill(Frame frame, Path file, FileFormat format) throws IOException {
        switch (format) {
            case PARQUET -> writeParquet(frame, file);
            case ARROW -> ArrowFrames.writeFile(frame, file);
            case JSON_LINES -> writeText(frame, file, TextFormat.JSON);
            case CSV -> writeText(frame, file, TextFormat.CSV);
        }
    }

    private static void writeParquet(Frame frame, Path file) {
        // Parquet would round a 128-bit integer, and keeps only positive intervals of whole milliseconds.
        String text = frame.selecting(type -> switch (type) {
            case "HUGEINT", "UHUGEINT" -> "DECIMAL(38, 0)";
            case "INTERVAL" -> "VARCHAR";
            default -> type;
        });
        try (Execution execution = frame.execute()) {
            execution.writeParquet(text, file);
        }
    }

    private static void writeText(Frame frame, Path file, TextFormat format) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            frame.print(out, format);
        }
    }
}
