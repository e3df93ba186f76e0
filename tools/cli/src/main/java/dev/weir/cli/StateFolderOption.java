package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.OptionSpec;

/** The {@code --state} of a command that needs no pipeline. */
final class StateFolderOption {
    final OptionSpec spec = Specs.option("--state", "DIR", "The state folder. Default: the only one in .weir.");

    Path folder() throws IOException {
        return StateFolders.choose(spec.getValue());
    }

    /** The pipeline's own default, if one is named. */
    Path folder(PipelineArguments pipeline) throws IOException {
        return pipeline.isGiven() ? pipeline.stateFolder(spec.getValue()) : folder();
    }
}
