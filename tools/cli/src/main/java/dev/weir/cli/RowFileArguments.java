package dev.weir.cli;

import dev.weir.sql.FileFormat;
import dev.weir.sql.RowFile;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The {@code STATE FILE}, or else {@code --all DIR}, and the {@code --format} of an export or an import. */
final class RowFileArguments {
    private final Argument<String> state;
    private final Argument<String> file;
    private final Argument<String> all;
    private final Argument<String> format;

    RowFileArguments(Syntax syntax) {
        state = syntax.optional("STATE", "A table's name, as list shows it.");
        file = syntax.optional("FILE", "A .parquet, .arrow, .jsonl or .csv file.");
        all = syntax.option(
                "--all", "DIR", "In place of STATE and FILE: every table, with a file for each in this folder.");
        format = syntax.option(
                "--format", "parquet|arrow|json|csv", "Default: by the file's extension; parquet for --all.");
    }

    /** The folder that {@code --all} names. Without one, there are a {@link #state} and a {@link #file}. */
    Optional<Path> folderOfAll() {
        if (all.isGiven() ? state.isGiven() || all.get().isEmpty() : !file.isGiven()) {
            throw new UsageException("Give either STATE and FILE, or --all and a folder.");
        }
        return all.find().map(Path::of);
    }

    String state() {
        return state.get();
    }

    RowFile file() {
        return new RowFile(Path.of(file.get()), format(file.get()));
    }

    FileFormat formatOfAll() {
        return format(".parquet");
    }

    private FileFormat format(String path) {
        String name = format.find().orElse(path.substring(path.lastIndexOf('.') + 1));
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "parquet" -> FileFormat.PARQUET;
            case "arrow", "feather" -> FileFormat.ARROW;
            case "json", "jsonl", "ndjson" -> FileFormat.JSON_LINES;
            case "csv" -> FileFormat.CSV;
            default ->
                throw new UsageException((!format.isGiven()
                                ? "The name " + path + " does not say its format."
                                : "There is no format '" + name + "'.")
                        + " Give --format with parquet, arrow, json or csv.");
        };
    }
}
