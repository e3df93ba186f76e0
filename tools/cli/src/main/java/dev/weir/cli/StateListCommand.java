package dev.weir.cli;

import dev.weir.admin.StateReader;
import dev.weir.sql.Frame;
import dev.weir.sql.StateTables;
import java.io.IOException;

/** {@code weir state list}. */
final class StateListCommand extends Command {
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final FormatOption format = new FormatOption(syntax);

    StateListCommand(Terminal terminal) {
        super(terminal, "list", "Show each table's keys, rows, bytes and schema.");
    }

    @Override
    ExitCode execute() throws IOException {
        StateTables.loadInBackground();
        try (StateReader reader = StateReader.open(state.folder());
                Frame tables = reader.list()) {
            format.print(tables);
        }
        return ExitCode.SUCCESS;
    }
}
