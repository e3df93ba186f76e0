package dev.weir.cli;

import dev.weir.Options;
import dev.weir.admin.MendedRecords;
import dev.weir.engine.Retry;
import dev.weir.engine.retry.RetryReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** {@code weir state retry}. */
final class StateRetryCommand extends Command {
    private final Argument<String> mended =
            syntax.option("--mended", "FILE", "JSON Lines with the _key and the corrected text of some records.");
    private final Argument<String> state =
            syntax.option("--state", "DIR", "The state folder. Default: .weir/<pipeline>.");
    private final PipelineArguments pipeline = PipelineArguments.required(syntax, terminal);

    StateRetryCommand(Terminal terminal) {
        super(terminal, "retry", "Feed the records in weir_rejected to the pipeline again.");
    }

    @Override
    ExitCode execute() throws IOException, InterruptedException {
        Options options = pipeline.options(state);
        RetryReport report = Retry.run(
                pipeline.load(), options, mended.isGiven() ? MendedRecords.read(Path.of(mended.get())) : Map.of());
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
