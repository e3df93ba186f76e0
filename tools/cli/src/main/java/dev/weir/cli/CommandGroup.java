package dev.weir.cli;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** A command that only chooses among others. */
final class CommandGroup extends Command {
    private final List<Command> members;

    CommandGroup(Terminal terminal, String name, String description, List<Command> members) {
        super(terminal, name, description);
        this.members = members;
        for (Command member : members) {
            member.syntax.addHelp();
            syntax.spec.addSubcommand(member.syntax.spec.name(), member.syntax.spec);
        }
    }

    @Override
    ExitCode execute() throws IOException, InterruptedException {
        ParseResult call = syntax.spec.commandLine().getParseResult();
        for (Command member : members) {
            if (call.hasSubcommand() && call.subcommand().commandSpec().equals(member.syntax.spec)) {
                return member.execute();
            }
        }
        syntax.spec.commandLine().usage(System.err);
        return ExitCode.WRONG_CALL;
    }
}
