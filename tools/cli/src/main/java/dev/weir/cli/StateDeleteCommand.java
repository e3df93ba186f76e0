package dev.weir.cli;

import dev.weir.admin.StateEditor;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code weir state delete}. */
final class StateDeleteCommand extends Command {
    private final Argument<String> table = syntax.required("STATE", "A table's name, as list shows it.");
    private final Argument<List<String>> keys = syntax.rest("KEY", "A key; JSON if it has parts. Default: all.");
    private final Argument<Boolean> confirmed = syntax.flag("--yes", "Delete. Without it, only show what would go.");
    private final StateFolderOption state = new StateFolderOption(syntax);

    StateDeleteCommand(Terminal terminal) {
        super(terminal, "delete", "Remove keys from a state, with their timers and their step's other state.");
    }

    @Override
    ExitCode execute() throws IOException {
        StateEditor editor = StateEditor.of(state.folder());
        List<String> named = keys.find().orElse(List.of());
        boolean deletes = confirmed.isGiven();
        Map<String, Long> rows = deletes ? editor.delete(table.get(), named) : editor.previewDelete(table.get(), named);
        rows.forEach((name, count) -> System.out.println(
                (deletes ? "Deleted " : "Would delete ") + Quantities.counted(count, "row") + " of " + name));
        if (rows.isEmpty()) {
            terminal.tell("There are no such rows.");
        } else if (!deletes) {
            terminal.tell("Nothing was changed. Add --yes to delete.");
        }
        return ExitCode.SUCCESS;
    }
}
