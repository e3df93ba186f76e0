package dev.weir.cli;

import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** {@code weir explain}. */
final class ExplainCommand implements Command {
    private final PipelineArguments pipeline;
    private final CommandSpec spec;

    ExplainCommand(Terminal terminal) {
        pipeline = new PipelineArguments(terminal);
        spec = pipeline.addTo(
                Specs.command("explain", "Show a pipeline's steps and state tables, without running it."));
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException {
        Parameters parameters = new Parameters(pipeline.parameters());
        System.out.print(PlanText.of(Planner.plan(pipeline.load(), parameters)));
        return ExitCode.SUCCESS;
    }
}
