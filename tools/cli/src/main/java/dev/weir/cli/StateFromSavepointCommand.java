package dev.weir.cli;

import java.nio.file.Path;

/** {@code weir state from-savepoint}. */
final class StateFromSavepointCommand extends Command {
    private final Argument<String> source =
            syntax.required("SAVEPOINT", "The local folder of a savepoint or a retained checkpoint.");
    private final Argument<String> state = syntax.requiredOption("--state", "NEW", "A new or empty folder.");

    StateFromSavepointCommand(Terminal terminal) {
        super(terminal, "from-savepoint", "Make a state folder of a Flink savepoint.");
    }

    @Override
    ExitCode execute() {
        // Flink reports a local savepoint as a URI.
        Path savepoint = Path.of(source.get().replaceFirst("^file:", ""));
        Path folder = Path.of(state.get());
        Flink.find().toFolder(savepoint, folder);
        terminal.tell("Made " + folder + " of " + savepoint
                + ". Query it with weir sql, or run on it if the job has stopped there.");
        return ExitCode.SUCCESS;
    }
}
