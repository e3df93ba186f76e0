package dev.weir.cli;

import dev.weir.admin.StateEditor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code weir state delete}. */
final class StateDeleteCommand implements Command {
    private final PositionalParamSpec table =
            Specs.positional(0, "STATE", String.class, "A table's name, as list shows it.");
    private final PositionalParamSpec keys = PositionalParamSpec.builder()
            .index("1..*")
            .arity("0..*")
            .paramLabel("KEY")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .description("A key; JSON if it has parts. Default: all.")
            .build();
    private final OptionSpec confirmed = Specs.flag("--yes", "Delete. Without it, only show what would go.");
    private final StateFolderOption state = new StateFolderOption();
    private final CommandSpec spec = Specs.command(
                    "delete", "Remove keys from a state, with their timers and their step's other state.")
            .addPositional(table)
            .addPositional(keys)
            .addOption(confirmed)
            .addOption(state.spec);
    private final Terminal terminal;

    StateDeleteCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        StateEditor editor = StateEditor.of(state.folder());
        List<String> named = Objects.requireNonNullElse(keys.getValue(), List.of());
        boolean deletes = confirmed.getValue();
        Map<String, Long> rows =
                deletes ? editor.delete(table.getValue(), named) : editor.previewDelete(table.getValue(), named);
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
