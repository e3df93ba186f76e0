package dev.weir.cli;

import dev.weir.Options;
import dev.weir.Start;
import dev.weir.engine.Adoption;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code weir state adopt}. */
final class StateAdoptCommand implements Command {
    private final OptionSpec state = Specs.option("--state", "DIR", "The folder to make. Default: .weir/<pipeline>.");
    private final OptionSpec fresh = Specs.flag("--fresh", "Discard the run that the folder holds.");
    private final Terminal terminal;
    private final PipelineArguments pipeline;
    private final CommandSpec spec;

    StateAdoptCommand(Terminal terminal) {
        this.terminal = terminal;
        this.pipeline = new PipelineArguments(terminal);
        this.spec = pipeline.addTo(Specs.command("adopt", "Replace a lost folder from the pipeline's database tables.")
                .addOption(state)
                .addOption(fresh));
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        Options options = Options.stateIn(pipeline.stateFolder(state.getValue()))
                .start(fresh.<Boolean>getValue() ? Start.FRESH : Start.RESUME);
        pipeline.parameters().forEach(options::parameter);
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
