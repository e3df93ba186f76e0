package dev.weir.cli;

import dev.weir.sql.Frame;
import dev.weir.sql.TextFormat;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The {@code --format} of a command that prints rows. */
final class FormatOption {
    private final Argument<String> name;

    FormatOption(Syntax syntax) {
        name = syntax.option("--format", "table|json|csv", "How to print rows. Default: table.");
    }

    /** A pipe may well end at a terminal, so only a file gets CSV's control characters as they are. */
    TextFormat chosen() {
        return switch (name.find().orElse("table")) {
            case "table" -> TextFormat.TABLE;
            case "json" -> TextFormat.JSON;
            case "csv" -> Files.isRegularFile(Path.of("/dev/stdout")) ? TextFormat.CSV : TextFormat.PRINTABLE_CSV;
            default -> throw name.wrong("it takes table, json or csv, not '" + name.get() + "'");
        };
    }

    void print(Frame rows) throws IOException {
        rows.print(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)), chosen());
    }
}
