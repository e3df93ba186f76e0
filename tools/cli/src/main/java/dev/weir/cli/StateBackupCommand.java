package dev.weir.cli;

import dev.weir.admin.StateReader;
import java.io.IOException;
import java.nio.file.Path;

/** {@code weir state backup}. */
final class StateBackupCommand extends Command {
    private final Argument<String> destination = syntax.required("DEST", "A new or empty folder.");
    private final StateFolderOption state = new StateFolderOption(syntax);

    StateBackupCommand(Terminal terminal) {
        super(terminal, "backup", "Copy the last commit, even of a running job.");
    }

    @Override
    ExitCode execute() throws IOException {
        Path folder = state.folder();
        Path copy = Path.of(destination.get());
        try (StateReader reader = StateReader.open(folder)) {
            reader.backUp(copy);
        }
        terminal.tell("Copied " + folder + " to " + copy + ". To restore it, run with a copy of that as --state.");
        return ExitCode.SUCCESS;
    }
}
