package dev.weir.cli;

import dev.weir.sql.Frame;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code --format} of a command that prints rows. */
final class FormatOption {
    final OptionSpec spec = Specs.option("--format", "table|json|csv", "Default: table.");

    void print(Frame rows) throws IOException {
        rows.print(
                new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)),
                SqlCommand.format(spec.getValue()));
    }
}
