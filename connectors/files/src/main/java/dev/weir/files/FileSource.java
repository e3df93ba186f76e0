package dev.weir.files;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.SourceReader;
import dev.weir.connector.TextParser;
import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import dev.weir.type.NullableType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Reads lines of UTF-8 from a file, a folder or a pattern such as {@code logs/*.gz}. Files are read in name order,
 * hidden ones are skipped, and gzip is decompressed. A run resumes only if what it has already read is unchanged.
 */
public final class FileSource<T> implements OrderedSource<T, FilePosition> {
    private final String path; // a Path is not serializable
    private final LineFormat format;
    private final DataType<T> type;

    private FileSource(Path path, LineFormat format, DataType<T> type) {
        this.path = path.toString();
        this.format = format;
        this.type = type;
    }

    /** Each line, blank or not, without its LF or CRLF. */
    public static FileSource<String> lines(Path path) {
        return new FileSource<>(path, LineFormat.TEXT, DataType.STRING);
    }

    /** A value from each line that is not blank, in the form that {@link dev.weir.json.Json} describes. */
    public static <T> FileSource<T> jsonLines(Path path, Class<T> javaClass) {
        return jsonLines(path, DataType.of(javaClass));
    }

    /** Like {@link #jsonLines(Path, Class)}, for a type that no class describes. */
    public static <T> FileSource<T> jsonLines(Path path, DataType<T> type) {
        if (type instanceof NullableType) {
            throw new PipelineException(
                    "The records of " + path + " cannot be of a nullable type. Use DataType.optionalOf instead.");
        }
        return new FileSource<>(path, LineFormat.JSON, type);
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
        LineDecoder<T> decoder = format.decoder(type);
        return Optional.of(text -> {
            byte[] line = text.getBytes(StandardCharsets.UTF_8);
            return Optional.ofNullable(decoder.decode(line, 0, line.length));
        });
    }

    @Override
    public SourceReader<T, FilePosition> open(Map<String, FilePosition> positions) throws IOException {
        return new FileSetReader<>(InputFiles.find(Path.of(path)), format.decoder(type), positions);
    }
}
