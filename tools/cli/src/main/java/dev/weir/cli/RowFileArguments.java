package dev.weir.cli;

import dev.weir.sql.FileFormat;
import dev.weir.sql.RowFile;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The {@code STATE FILE} and {@code --format} of an export or an import. */
final class RowFileArguments {
    private final PositionalParamSpec state =
            Specs.positional(0, "STATE", String.class, "A table's name, as list shows it.");
    private final PositionalParamSpec file =
            Specs.positional(1, "FILE", String.class, "A .parquet, .arrow, .jsonl or .csv file.");
    private final OptionSpec format =
            Specs.option("--format", "parquet|arrow|json|csv", "Default: by the file's extension.");

    CommandSpec addTo(CommandSpec command) {
        return command.addPositional(state).addPositional(file).addOption(format);
    }

    String state() {
        return state.getValue();
    }

    RowFile file() {
        String path = file.getValue();
        String named = format.getValue();
        String name = named == null ? path.substring(path.lastIndexOf('.') + 1) : named;
        return new RowFile(
                Path.of(path),
                switch (name.toLowerCase(Locale.ROOT)) {
                    case "parquet" -> FileFormat.PARQUET;
                    case "arrow", "feather" -> FileFormat.ARROW;
                    case "json", "jsonl", "ndjson" -> FileFormat.JSON_LINES;
                    case "csv" -> FileFormat.CSV;
                    default ->
                        throw new UsageException((named == null
                                        ? "The name " + path + " does not say its format."
                                        : "There is no format '" + named + "'.")
                                + " Give --format with parquet, arrow, json or csv.");
                });
    }
}
