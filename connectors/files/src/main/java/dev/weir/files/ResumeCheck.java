package dev.weir.files;

import dev.weir.connector.Chunk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** Refuses to resume unless going on gives the same records, in the same order, as reading the input afresh. */
final class ResumeCheck {
    private final InputFiles files;
    private final Block.Pool blocks;
    private final Progress progress;

    ResumeCheck(InputFiles files, Block.Pool blocks, Progress progress) {
        this.files = files;
        this.blocks = blocks;
        this.progress = progress;
    }

    /** There must be at least one position. Unless the order matters, any file may have more to read. */
    void verify(Map<String, FilePosition> positions, boolean inOrder) throws IOException {
        for (String name : positions.keySet()) {
            if (!files.paths().containsKey(name)) {
                throw FileErrors.cannotResume(
                        "The file " + name + " was read earlier, and is no longer part of the input.");
            }
        }
        String current = Collections.max(positions.keySet());
        for (String name : files.names().subList(0, files.names().indexOf(current) + 1)) {
            boolean hasMore = hasLinesAfter(name, positions.getOrDefault(name, FilePosition.START));
            if (inOrder && hasMore && !name.equals(current)) {
                String change = positions.containsKey(name) ? " has grown since it was read," : " is new,";
                throw FileErrors.cannotResume("The input " + files.path(name) + change + " but comes before "
                        + files.path(current) + ", which has been begun.");
            }
        }
    }

    /** Checks everything up to the position, and the end of the line that it is in. */
    private boolean hasLinesAfter(String name, FilePosition position) throws IOException {
        Path path = files.path(name);
        Content content = Content.open(path);
        try (LineReader<String> reader = new LineReader<>(content, position, LineDecoder.TEXT, blocks, bytes -> {})) {
            if (!content.verifyTo(position)) {
                throw FileErrors.cannotResume("The input " + path + " has changed within the " + position.line()
                        + " lines that were already read.");
            }
            progress.reach(name, content.storedBytesBefore(position.offset()));
            return hasLines(reader, position);
        }
    }

    private static boolean hasLines(LineReader<String> reader, FilePosition position) {
        for (Optional<Chunk<String, FilePosition>> next = reader.poll(1); next.isPresent(); next = reader.poll(1)) {
            long line = next.get().end().line();
            next.get().release();
            if (line > position.line()) {
                return true;
            }
        }
        return false;
    }
}
