package dev.weir.cli;

import dev.weir.Options;
import dev.weir.admin.MendedRecords;
import dev.weir.engine.Retry;
import dev.weir.engine.retry.RetryReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code weir state retry}. */
final class StateRetryCommand implements Command {
    private final OptionSpec state = Specs.option("--state", "DIR", "The state folder. Default: .weir/<pipeline>.");
    private final OptionSpec mended =
            Specs.option("--mended", "FILE", "JSON Lines with the _key and the corrected text of some records.");
    private final Terminal terminal;
    private final PipelineArguments pipeline;
    private final CommandSpec spec;

    StateRetryCommand(Terminal terminal) {
        this.terminal = terminal;
        this.pipeline = new PipelineArguments(terminal);
        this.spec = pipeline.addTo(Specs.command("retry", "Feed the records in weir_rejected to the pipeline again.")
                .addOption(mended)
                .addOption(state));
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException, InterruptedException {
        Options options = Options.stateIn(pipeline.stateFolder(state.getValue()));
        pipeline.parameters().forEach(options::parameter);
        String file = mended.getValue();
        RetryReport report =
                Retry.run(pipeline.load(), options, file == null ? Map.of() : MendedRecords.read(Path.of(file)));
        terminal.tell(Quantities.counted(report.passed(), "record") + " passed.");
        tell(report.failedAgain(), "rejected again; weir_rejected has the new causes");
        tell(report.newlyRejected(), "newly rejected in other steps");
        report.notRetried().forEach((reason, count) -> tell(count, "not retried: " + reason));
        return report.leftNothing() ? ExitCode.SUCCESS : ExitCode.FAILURE;
    }

    private void tell(long records, String fate) {
        if (records > 0) {
            terminal.tell(Quantities.counted(records, "record") + " " + fate + ".");
        }
    }
}
