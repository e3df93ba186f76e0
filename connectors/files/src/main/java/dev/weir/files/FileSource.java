package dev.weir.files;

import dev.weir.connector.Extent;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.SourceReader;
import dev.weir.connector.TextParser;
import dev.weir.csv.CsvDecoder;
import dev.weir.csv.CsvOptions;
import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import dev.weir.type.NullableType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Reads text from a file, a folder or a pattern such as {@code logs/*.gz}. Files are read in name order,
 * hidden ones are skipped, and gzip is decompressed. A run resumes only if what it has already read is unchanged.
 * One that follows its input knows files by their content, so that logs may be rotated. The path {@code -} stands for
 * standard input.
 */
public final class FileSource<T> implements OrderedSource<T, FilePosition> {
    private final String path; // a Path is not serializable
    private final InputFormat format;
    private final DataType<T> type;

    private FileSource(Path path, InputFormat format, DataType<T> type) {
        this.path = path.toString();
        this.format = format;
        this.type = type;
    }

    /** Each line, blank or not, without its LF or CRLF. */
    public static FileSource<String> lines(Path path) {
        return new FileSource<>(path, InputFormat.Lines.TEXT, DataType.STRING);
    }

    /** A value from each line that is not blank, in the form that {@link dev.weir.json.Json} describes. */
    public static <T> FileSource<T> jsonLines(Path path, Class<T> javaClass) {
        return jsonLines(path, DataType.of(javaClass));
    }

    /** Like {@link #jsonLines(Path, Class)}, for a type that no class describes. */
    public static <T> FileSource<T> jsonLines(Path path, DataType<T> type) {
        return new FileSource<>(path, InputFormat.Lines.JSON, requireNotNullable(path, type));
    }

    /**
     * A record from each row of CSV or TSV, whose header names the columns and shows the separator. Text that could
     * mean two things is rejected.
     */
    public static <T> FileSource<T> csv(Path path, Class<T> javaClass) {
        return csv(path, javaClass, CsvOptions.DEFAULT);
    }

    /** Like {@link #csv(Path, Class)}, with options that settle what the file leaves open. */
    public static <T> FileSource<T> csv(Path path, Class<T> javaClass, CsvOptions options) {
        return csv(path, DataType.of(javaClass), options);
    }

    /** Like {@link #csv(Path, Class, CsvOptions)}, for a type that no class describes. */
    public static <T> FileSource<T> csv(Path path, DataType<T> type, CsvOptions options) {
        return new FileSource<>(path, new InputFormat.Csv(options), CsvDecoder.requireRecord(type));
    }

    /** Reads each file as its name says: as CSV if it ends in {@code .csv} or {@code .tsv}, and else as JSON Lines. */
    public static <T> FileSource<T> records(Path path, Class<T> javaClass) {
        return records(path, javaClass, CsvOptions.DEFAULT);
    }

    /** Like {@link #records(Path, Class)}, with options for the files that are CSV. */
    public static <T> FileSource<T> records(Path path, Class<T> javaClass, CsvOptions options) {
        return records(path, DataType.of(javaClass), options);
    }

    /** Like {@link #records(Path, Class, CsvOptions)}, for a type that no class describes. */
    public static <T> FileSource<T> records(Path path, DataType<T> type, CsvOptions options) {
        return new FileSource<>(path, new InputFormat.ByName(options), requireNotNullable(path, type));
    }

    private static <T> DataType<T> requireNotNullable(Path path, DataType<T> type) {
        if (type instanceof NullableType) {
            throw new PipelineException(
                    "The records of " + path + " cannot be of a nullable type. Use DataType.optionalOf instead.");
        }
        return type;
    }

    @Override
    public boolean isBoundToProcess() {
        return Path.of(path).equals(PipeInput.STANDARD_INPUT);
    }

    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.of(type);
    }

    @Override
    public DataType<FilePosition> positionType() {
        return DataType.of(FilePosition.class);
    }

    @Override
    public Optional<TextParser<T>> textParser() {
        return Optional.of(format.textParser(type));
    }

    @Override
    public SourceReader<T, FilePosition> open(Map<String, FilePosition> positions) throws IOException {
        return open(positions, Extent.TO_END);
    }

    @Override
    public SourceReader<T, FilePosition> open(Map<String, FilePosition> positions, Extent extent) throws IOException {
        Path input = Path.of(path);
        FileDecoder<T> decoder = format.decoder(type);
        if (PipeReader.isPipe(input)) {
            return new PipeReader<>(input, decoder, positions, extent);
        }
        if (PipeReader.stored(positions)) {
            throw FileErrors.cannotResume("This run began on a pipe, and cannot go on from " + input + ".");
        }
        if (extent != Extent.TO_END || wereFollowed(positions)) {
            return new FollowedFiles<>(input, decoder, positions, extent == Extent.TO_END, System::nanoTime);
        }
        return new FileSetReader<>(InputFiles.find(input), decoder, positions, true);
    }

    @Override
    public Optional<SourceReader<T, FilePosition>> openInAnyOrder(Map<String, FilePosition> positions)
            throws IOException {
        Path input = Path.of(path);
        return PipeReader.isPipe(input) || PipeReader.stored(positions) || wereFollowed(positions)
                ? Optional.empty()
                : Optional.of(new FileSetReader<>(InputFiles.find(input), format.decoder(type), positions, false));
    }

    private static boolean wereFollowed(Map<String, FilePosition> positions) {
        return positions.values().stream().anyMatch(position -> position.seen().isPresent());
    }
}
