package dev.weir.cli;

import dev.weir.admin.StateEditor;
import dev.weir.admin.StateReader;
import dev.weir.sql.RowFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code weir state import}. */
final class StateImportCommand extends Command {
    private final RowFileArguments arguments = new RowFileArguments(syntax);
    private final Argument<Boolean> replace = syntax.flag("--replace", "Overwrite keys that the state already has.");
    private final StateFolderOption state = new StateFolderOption(syntax);
    private final PipelineArguments pipeline = PipelineArguments.optional(syntax, terminal);

    StateImportCommand(Terminal terminal) {
        super(terminal, "import", "Add a file's rows to a state. Name the pipeline to seed a new folder.");
    }

    @Override
    ExitCode execute() throws IOException {
        Optional<Path> all = arguments.folderOfAll();
        if (all.isPresent()) {
            importAll(all.get());
        } else {
            importOne();
        }
        return ExitCode.SUCCESS;
    }

    private void importAll(Path exported) throws IOException {
        if (!state.isGiven()) {
            throw new UsageException("--all makes a new state folder. Name it with --state.");
        }
        StateEditor.of(state.folder()).importAll(exported);
        terminal.tell("Rebuilt " + state.folder() + " from " + exported + ".");
    }

    private void importOne() throws IOException {
        RowFile file = arguments.file();
        Path folder = state.folder(pipeline);
        StateEditor editor = StateEditor.of(folder);
        StateEditor.Existing existing = replace.isGiven() ? StateEditor.Existing.REPLACE : StateEditor.Existing.REFUSE;
        long rows = pipeline.isGiven()
                ? editor.importRows(arguments.state(), file, existing, pipeline.load(), pipeline.parameters())
                : editor.importRows(arguments.state(), file, existing);
        try (StateReader reader = StateReader.open(folder)) {
            terminal.tell("Imported " + Quantities.counted(rows, "row") + " into " + arguments.state() + " in " + folder
                    + "." + (reader.isFinished() ? " Its run has finished, so no run will take them up." : ""));
        }
    }
}
