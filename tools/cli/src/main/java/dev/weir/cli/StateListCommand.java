package dev.weir.cli;

import dev.weir.admin.StateReader;
import dev.weir.sql.Frame;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** {@code weir state list}. */
final class StateListCommand implements Command {
    private final StateFolderOption state = new StateFolderOption();
    private final FormatOption format = new FormatOption();
    private final CommandSpec spec = Specs.command("list", "Show each table's keys, rows, bytes and schema.")
            .addOption(state.spec)
            .addOption(format.spec);

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        try (StateReader reader = StateReader.open(state.folder());
                Frame tables = reader.list()) {
            format.print(tables);
        }
        return ExitCode.SUCCESS;
    }
}
