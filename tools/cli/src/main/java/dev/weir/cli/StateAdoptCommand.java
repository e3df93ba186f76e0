package dev.weir.cli;

import dev.weir.Options;
import dev.weir.Start;
import dev.weir.engine.Adoption;
import java.io.IOException;

/** {@code weir state adopt}. */
final class StateAdoptCommand extends Command {
    private final Argument<String> state =
            syntax.option("--state", "DIR", "The folder to make. Default: .weir/<pipeline>.");
    private final Argument<Boolean> fresh = syntax.flag("--fresh", "Discard the run that the folder holds.");
    private final PipelineArguments pipeline = PipelineArguments.required(syntax, terminal);

    StateAdoptCommand(Terminal terminal) {
        super(terminal, "adopt", "Replace a lost folder from the pipeline's database tables.");
    }

    @Override
    ExitCode execute() throws IOException {
        Options options = pipeline.options(state).start(fresh.isGiven() ? Start.FRESH : Start.RESUME);
        Adoption adoption = Adoption.run(pipeline.load(), options);
        terminal.tell("The next run in " + options.stateFolder() + " goes on from the tables' last commit.");
        terminal.tell(
                adoption.lost().isEmpty()
                        ? "The pipeline has no local state to lose."
                        : "This local state is gone, and starts empty: " + String.join(", ", adoption.lost()) + ".");
        if (!adoption.unsure().isEmpty()) {
            terminal.tell("These sinks may get some results again: " + String.join(", ", adoption.unsure()) + ".");
        }
        return ExitCode.SUCCESS;
    }
}
