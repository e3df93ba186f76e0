package dev.weir.cli;

import dev.weir.Parameters;
import dev.weir.admin.StateReader;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Plan;
import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.catalog.Finding;
import dev.weir.engine.commit.Ledger;
import dev.weir.engine.run.Takeover;
import dev.weir.store.StoredState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code weir state check}. */
final class StateCheckCommand extends Command {
    private static final String FATE_COLUMN = "%-10s%s%n";

    private final StateFolderOption state = new StateFolderOption(syntax);
    private final PipelineArguments pipeline = PipelineArguments.optional(syntax, terminal);

    StateCheckCommand(Terminal terminal) {
        super(terminal, "check", "Verify every row, and show what a pipeline would do with each table.");
    }

    @Override
    ExitCode execute() throws IOException {
        Path folder = state.folder(pipeline);
        try (StateReader reader = StateReader.open(folder)) {
            reader.tables().forEach(table -> reader.verify(table.name()));
        }
        if (pipeline.isGiven()) {
            checkFit(folder);
        } else {
            terminal.tell("The state in " + folder + " is sound: every checksum matches, and every row decodes.");
        }
        return ExitCode.SUCCESS;
    }

    private void checkFit(Path folder) throws IOException {
        Plan plan = Planner.plan(pipeline.load(), new Parameters(pipeline.parameters()));
        try (StoredState stored = StoredState.read(folder)) {
            Catalog catalog = new Takeover(plan, folder).catalog(stored.tables(), stored);
            print(catalog.findings());
            catalog.requireFit(folder);
            // A migration can fail on any row, so all are tried.
            catalog.replay(catalog::upgrades, block -> {});
            boolean finished = Ledger.isFinishedIn(stored, folder);
            terminal.tell("The state in " + folder + " fits this pipeline."
                    + (finished ? " Its run has finished, so it will not be resumed." : ""));
        }
    }

    private static void print(List<Finding> findings) {
        for (Finding finding : findings) {
            System.out.printf(FATE_COLUMN, finding.fate().name().toLowerCase(Locale.ROOT), finding.table());
            finding.details().forEach(detail -> System.out.printf(FATE_COLUMN, "", "  " + detail));
        }
    }
}
