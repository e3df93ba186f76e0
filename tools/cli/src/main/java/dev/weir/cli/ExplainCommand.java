package dev.weir.cli;

import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import java.io.IOException;

/** {@code weir explain}. */
final class ExplainCommand extends Command {
    private final PipelineArguments pipeline = PipelineArguments.required(syntax, terminal);

    ExplainCommand(Terminal terminal) {
        super(terminal, "explain", "Show a pipeline's steps and state tables, without running it.");
    }

    @Override
    ExitCode execute() throws IOException {
        Parameters parameters = new Parameters(pipeline.parameters());
        System.out.print(PlanText.of(Planner.plan(pipeline.load(), parameters)));
        return ExitCode.SUCCESS;
    }
}
