package dev.weir.cli;

import java.util.List;

/** {@code weir state}. */
final class StateCommands {
    private StateCommands() {}

    static Command group(Terminal terminal) {
        return new CommandGroup(
                Specs.command("state", "Inspect and maintain a state folder."),
                List.of(new StateCheckCommand(terminal), new StateAdoptCommand(terminal)));
    }
}
