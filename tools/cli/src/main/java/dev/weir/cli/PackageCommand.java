package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code weir package}. */
final class PackageCommand extends Command {
    private final Argument<String> output =
            syntax.option("--output", "JAR", "The jar to write. Default: <pipeline>-job.jar.");
    private final PipelineArguments pipeline = PipelineArguments.required(syntax, terminal);

    PackageCommand(Terminal terminal) {
        super(terminal, "package", "Build a pipeline's job jar for a Flink cluster.");
    }

    @Override
    ExitCode execute() throws IOException {
        Path jar = Path.of(output.find().orElse(pipeline.name() + "-job.jar"));
        Flink.find().pack(pipeline.program(), pipeline.parameters(), jar);
        terminal.tell("Wrote " + jar + ", " + ((Files.size(jar) >> 20) + 1) + " MiB. Start it with: flink run " + jar
                + " name=value ...");
        return ExitCode.SUCCESS;
    }
}
