package dev.weir.files;

import dev.weir.connector.Chunk;
import dev.weir.connector.Extent;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An open {@link FileSource} on standard input or a pipe, which cannot be read again. A run to the end resumes only if
 * it is given the same input anew. A run that follows takes whatever comes as new.
 */
final class PipeReader<T> implements SourceReader<T, FilePosition> {
    // A pipe's own name may change from run to run, as that of a process substitution does.
    private static final String WHOLE = "the pipe";
    private static final String FOLLOWED = "the followed pipe";

    /** So that a run can be stopped while it passes over what it has read before. */
    private static final int MAX_SKIPS_PER_POLL = 1 << 18;

    private final Path path;
    private final Path label;
    private final FileDecoder<T> decoder;
    private final Extent extent;
    private final String split;

    PipeReader(Path path, FileDecoder<T> decoder, Map<String, FilePosition> positions, Extent extent) {
        this.path = path;
        this.label = path.equals(PipeInput.STANDARD_INPUT) ? Path.of("standard input") : path;
        this.decoder = decoder;
        this.extent = extent;
        this.split = extent != Extent.TO_END || positions.containsKey(FOLLOWED) ? FOLLOWED : WHOLE;
        if (!positions.isEmpty() && !stored(positions)) {
            throw FileErrors.cannotResume("This run began on files, and cannot go on from " + label + ".");
        }
    }

    static boolean isPipe(Path path) {
        return path.equals(PipeInput.STANDARD_INPUT)
                || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
    }

    /** Whether the positions are those of a pipe, which mean nothing in a file. */
    static boolean stored(Map<String, FilePosition> positions) {
        return positions.containsKey(WHOLE) || positions.containsKey(FOLLOWED);
    }

    @Override
    public List<String> splits() {
        return List.of(split);
    }

    @Override
    public boolean expectsMoreSplits() {
        return extent != Extent.TO_END;
    }

    @Override
    public SplitReader<T, FilePosition> open(String name, Optional<FilePosition> position) {
        FilePosition known = position.filter(any -> split.equals(WHOLE)).orElse(FilePosition.START);
        if (known.offset() > 0) {
            System.getLogger("dev.weir")
                    .log(
                            System.Logger.Level.WARNING,
                            "An earlier run read " + known.line() + " lines from " + label
                                    + ". This one expects the same input from its start, and passes over them.");
        }
        PipeInput pipe = new PipeInput(path);
        Content content = new Content(label, pipe, pipe::hasEnded);
        return new Lines(new LineReader<>(content, FilePosition.START, decoder, new Block.Pool(), bytes -> {}), known);
    }

    private final class Lines implements SplitReader<T, FilePosition> {
        private final LineReader<T> lines;
        private final FilePosition known;
        private FilePosition skipped = FilePosition.START;

        Lines(LineReader<T> lines, FilePosition known) {
            this.lines = lines;
            this.known = known;
        }

        @Override
        public Optional<Chunk<T, FilePosition>> poll(int maxRecords) {
            for (int left = MAX_SKIPS_PER_POLL; !skipped.equals(known); left--) {
                if (skipped.offset() >= known.offset() || lines.hasEnded()) {
                    throw new WeirException("What comes from " + label + " does not begin with the " + known.line()
                            + " lines that an earlier run read. Give it the same input again, take this as new input with"
                            + " --until-caught-up or --follow, or start over with --fresh.");
                }
                Optional<Chunk<T, FilePosition>> old = left == 0 ? Optional.empty() : lines.poll(1);
                if (old.isPresent()) {
                    skipped = old.get().end();
                    old.get().release();
                } else if (!lines.hasEnded()) {
                    return Optional.empty();
                }
            }
            return lines.poll(maxRecords);
        }

        /** A followed pipe stays, so that its last timestamp keeps holding the watermark. */
        @Override
        public boolean hasEnded() {
            return extent == Extent.TO_END && lines.hasEnded();
        }

        /** That a pipe is quiet does not show that all there is has come through it. */
        @Override
        public boolean isCaughtUp() {
            return extent == Extent.UNTIL_CAUGHT_UP ? lines.hasEnded() : skipped.equals(known);
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
