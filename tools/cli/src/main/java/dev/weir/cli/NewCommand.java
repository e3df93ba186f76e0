package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** {@code weir new}. */
final class NewCommand extends Command {
    private final Argument<String> example =
            syntax.required("EXAMPLE", "The example to start from; 'weir --help' lists them.");
    private final Argument<String> folder = syntax.required("DIR", "A folder that is empty, or does not exist yet.");

    NewCommand(Terminal terminal) {
        super(terminal, "new", "Write an example to a folder: a Maven project with a test, or a spec.");
    }

    @Override
    ExitCode execute() throws IOException {
        Project project = new Project(Example.named(example.get(), "Choose one of these:"));
        Path target = Path.of(folder.get());
        if (Files.exists(target) && !isEmptyFolder(target)) {
            throw new UsageException(target + " exists and is not an empty folder. Name a new one.");
        }
        project.writeTo(target);
        terminal.tell("Wrote a project to " + target + ". In that folder, try:\n  " + project.sampleRun()
                + (project.example().spec() == null ? "\n  mvn test" : ""));
        return ExitCode.SUCCESS;
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.findAny().isEmpty();
        }
    }
}
