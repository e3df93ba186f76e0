package dev.weir.cli;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** A command that only chooses among others. */
final class CommandGroup implements Command {
    private final CommandSpec spec;
    private final List<Command> members;

    CommandGroup(CommandSpec spec, List<Command> members) {
        this.spec = spec;
        this.members = members;
        for (Command member : members) {
            spec.addSubcommand(member.spec().name(), member.spec().addOption(Specs.help()));
        }
    }

    @Override
    public CommandSpec spec() {
        return spec;
    }

    @Override
    public ExitCode execute() throws IOException, InterruptedException {
        ParseResult call = spec.commandLine().getParseResult();
        for (Command member : members) {
            if (call.hasSubcommand() && call.subcommand().commandSpec().equals(member.spec())) {
                return member.execute();
            }
        }
        spec.commandLine().usage(System.err);
        return ExitCode.WRONG_CALL;
    }
}
