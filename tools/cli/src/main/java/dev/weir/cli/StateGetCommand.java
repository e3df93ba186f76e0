package dev.weir.cli;

import dev.weir.admin.StateReader;
import dev.weir.sql.Frame;
import dev.weir.sql.StateTables;
import java.io.IOException;

/** {@code weir state get}. */
final class StateGetCommand extends Command {
    private final Argument<String> table = syntax.required("STATE", "A table's name, as list shows it.");
    private final Argument<String> key = syntax.required("KEY", "The key; JSON if it has parts.");
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final FormatOption format = new FormatOption(syntax);

    StateGetCommand(Terminal terminal) {
        super(terminal, "get", "Show the rows of one key.");
    }

    @Override
    ExitCode execute() throws IOException {
        StateTables.loadInBackground();
        try (StateReader reader = StateReader.open(state.folder());
                Frame rows = reader.get(table.get(), key.get())) {
            format.print(rows);
        }
        return ExitCode.SUCCESS;
    }
}
