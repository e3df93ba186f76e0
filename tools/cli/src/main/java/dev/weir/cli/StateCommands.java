package dev.weir.cli;

import java.util.List;

/** {@code weir state}. */
final class StateCommands {
    private StateCommands() {}

    static Command group(Terminal terminal) {
        return new CommandGroup(
                terminal,
                "state",
                "Inspect and maintain a state folder.",
                List.of(
                        new StateListCommand(terminal),
                        new StateGetCommand(terminal),
                        new StateExportCommand(terminal),
                        new StateImportCommand(terminal),
                        new StateDeleteCommand(terminal),
                        new StateCheckCommand(terminal),
                        new StateBackupCommand(terminal),
                        new StateRetryCommand(terminal),
                        new StateAdoptCommand(terminal),
                        new StateToSavepointCommand(terminal),
                        new StateFromSavepointCommand(terminal)));
    }
}
