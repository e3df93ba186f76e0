package dev.weir.cli;

import dev.weir.Parameters;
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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code weir state check}. */
final class StateCheckCommand implements Command {
    private static final String FATE_COLUMN = "%-10s%s%n";

    private final OptionSpec state = Specs.option("--state", "DIR", "The state folder. Default: .weir/<pipeline>.");
    private final Terminal terminal;
    private final PipelineArguments pipeline;
    private final CommandSpec spec;

    StateCheckCommand(Terminal terminal) {
        this.terminal = terminal;
        this.pipeline = new PipelineArguments(terminal);
        this.spec = pipeline.addTo(
                Specs.command("check", "Show what a pipeline would do with each stored table. Changes nothing.")
                        .addOption(state));
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        Plan plan = Planner.plan(pipeline.load(), new Parameters(pipeline.parameters()));
        Path folder = pipeline.stateFolder(state.getValue());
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
        return ExitCode.SUCCESS;
    }

    private static void print(List<Finding> findings) {
        for (Finding finding : findings) {
            System.out.printf(FATE_COLUMN, finding.fate().name().toLowerCase(Locale.ROOT), finding.table());
            finding.details().forEach(detail -> System.out.printf(FATE_COLUMN, "", "  " + detail));
        }
    }
}
