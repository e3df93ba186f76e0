package dev.weir.cli;

import dev.weir.admin.StateReader;
import dev.weir.sql.Frame;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code weir state get}. */
final class StateGetCommand implements Command {
    private final PositionalParamSpec table =
            Specs.positional(0, "STATE", String.class, "A table's name, as list shows it.");
    private final PositionalParamSpec key = Specs.positional(1, "KEY", String.class, "The key; JSON if it has parts.");
    private final StateFolderOption state = new StateFolderOption();
    private final FormatOption format = new FormatOption();
    private final CommandSpec spec = Specs.command("get", "Show the rows of one key.")
            .addPositional(table)
            .addPositional(key)
            .addOption(state.spec)
            .addOption(format.spec);

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        try (StateReader reader = StateReader.open(state.folder());
                Frame rows = reader.get(table.getValue(), key.getValue())) {
            format.print(rows);
        }
        return ExitCode.SUCCESS;
    }
}
