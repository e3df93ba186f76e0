package dev.weir.cli;

import java.io.IOException;

/** One of the things that {@code weir} does. Its fields declare its arguments. An instance serves one call. */
abstract class Command {
    final Terminal terminal;
    final Syntax syntax;

    Command(Terminal terminal, String name, String description) {
        this.terminal = terminal;
        this.syntax = new Syntax(name, description);
    }

    /** Called once the arguments hold their values. */
    abstract ExitCode execute() throws IOException, InterruptedException;
}
