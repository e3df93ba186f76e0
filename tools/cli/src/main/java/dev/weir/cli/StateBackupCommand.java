package dev.weir.cli;

import dev.weir.admin.StateReader;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code weir state backup}. */
final class StateBackupCommand implements Command {
    private final PositionalParamSpec destination = Specs.positional(0, "DEST", String.class, "A new or empty folder.");
    private final StateFolderOption state = new StateFolderOption();
    private final CommandSpec spec = Specs.command("backup", "Copy the last commit, even of a running job.")
            .addPositional(destination)
            .addOption(state.spec);
    private final Terminal terminal;

    StateBackupCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        Path folder = state.folder();
        Path copy = Path.of(destination.<String>getValue());
        try (StateReader reader = StateReader.open(folder)) {
            reader.backUp(copy);
        }
        terminal.tell("Copied " + folder + " to " + copy + ". To restore it, run with a copy of that as --state.");
        return ExitCode.SUCCESS;
    }
}
