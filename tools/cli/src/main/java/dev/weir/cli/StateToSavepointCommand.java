package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;

/** {@code weir state to-savepoint}. */
final class StateToSavepointCommand extends Command {
    private final Argument<String> destination = syntax.required("DEST", "A new or empty folder.");
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final Argument<String> keyGroups =
            syntax.option("--key-groups", "N", "The job's pipeline.max-parallelism, if it sets one.");

    StateToSavepointCommand(Terminal terminal) {
        super(terminal, "to-savepoint", "Make a Flink savepoint of a stopped run.");
    }

    @Override
    ExitCode execute() throws IOException {
        Path folder = state.folder();
        Path savepoint = Path.of(destination.get());
        OptionalInt groups = keyGroups
                .parse(count -> OptionalInt.of(Integer.parseInt(count)))
                .orElse(OptionalInt.empty());
        Flink.find().toSavepoint(folder, savepoint, groups);
        terminal.tell("Made a savepoint of " + folder + ". Go on with --flink and --from-savepoint " + savepoint
                + ", and do not run on the folder again.");
        return ExitCode.SUCCESS;
    }
}
