package dev.weir.cli;

import dev.weir.admin.StateReader;
import dev.weir.error.WeirException;
import dev.weir.sql.Frame;
import dev.weir.sql.RowFile;
import dev.weir.sql.StateTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** {@code weir state export}. */
final class StateExportCommand extends Command {
    private final RowFileArguments arguments = new RowFileArguments(syntax);
    private final Argument<Boolean> overwrite = syntax.flag("--overwrite", "Replace the file if it exists.");
    private final MemoryOption memory = new MemoryOption(syntax);
    private final StateFolderOption state = new StateFolderOption(syntax);

    StateExportCommand(Terminal terminal) {
        super(terminal, "export", "Write a table to a file, or all tables to a folder.");
    }

    @Override
    ExitCode execute() throws IOException {
        StateTables.loadInBackground();
        Optional<Path> all = arguments.folderOfAll();
        if (all.isPresent()) {
            try (StateReader reader = StateReader.open(state.folder(), memory.bytes())) {
                reader.exportAll(all.get(), arguments.formatOfAll());
            }
        } else {
            exportOne();
        }
        return ExitCode.SUCCESS;
    }

    private void exportOne() throws IOException {
        RowFile file = arguments.file();
        boolean replaces = overwrite.isGiven();
        if (!replaces && Files.exists(file.path())) {
            throw new WeirException("The file " + file.path() + " exists. Name another, or give --overwrite.");
        }
        try (StateReader reader = StateReader.open(state.folder(), memory.bytes());
                Frame rows = reader.frame(arguments.state())) {
            if (replaces) {
                rows.overwrite(file.path(), file.format());
            } else {
                rows.write(file.path(), file.format());
            }
        }
    }
}
