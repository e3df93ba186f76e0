package dev.weir.cli;

import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;

/** One of the things that {@code weir} does. An instance serves one call. */
interface Command {
    /** Its name, help and arguments. They are declared in code, since reading annotations would slow every start. */
    CommandSpec spec();

    /** Called once the arguments of {@link #spec} hold their values. */
    ExitCode execute() throws IOException, InterruptedException;
}
