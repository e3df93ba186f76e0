package dev.weir.cli;

import dev.weir.error.ParameterException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The entry point of the {@code weir} command. */
public final class Main {
    private final Terminal terminal;
    private final Command weir;

    Main(Terminal terminal) {
        // Looking these converters up by reflection is a large part of picocli's start-up.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        this.terminal = terminal;
        this.weir = new CommandGroup(
                terminal,
                "weir",
                "Keyed state for event streams.",
                List.of(
                        new RunCommand(terminal),
                        new ExplainCommand(terminal),
                        new SqlCommand(terminal),
                        StateCommands.group(terminal),
                        new TuneCommand(terminal),
                        new NewCommand(terminal),
                        new PackageCommand(terminal)));
        describe();
    }

    public static void main(String[] args) {
        System.exit(new Main(Terminal.attach()).call(args).number);
    }

    static String version() {
        return Main.class.getPackage().getImplementationVersion();
    }

    ExitCode call(String... args) {
        try {
            return CommandLine.printHelpIfRequested(parse(args)) ? ExitCode.SUCCESS : weir.execute();
        } catch (UsageException | ParameterException wrongCall) {
            terminal.tell(Failures.headline(wrongCall));
            return ExitCode.WRONG_CALL;
        } catch (Throwable failure) {
            terminal.tell(Failures.explain(failure));
            return ExitCode.FAILURE;
        }
    }

    CommandLine commandLine() {
        return new CommandLine(weir.syntax.spec).setExpandAtFiles(false).setInterpolateVariables(false);
    }

    private ParseResult parse(String[] args) {
        try {
            return commandLine().parseArgs(args);
        } catch (CommandLine.ParameterException wrong) {
            String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
            throw new UsageException(wrong.getMessage() + ". See '" + command + " --help'.");
        }
    }

    private void describe() {
        weir.syntax.addHelp();
        weir.syntax
                .spec
                .version("weir " + version())
                .addOption(OptionSpec.builder("--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build())
                .usageMessage()
                .footerHeading("Examples:%n")
                .footer(Example.listing());
    }
}
