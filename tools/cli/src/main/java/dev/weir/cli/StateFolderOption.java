package dev.weir.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code --state} of a command that needs no pipeline. */
final class StateFolderOption {
    static final Path HOME = Path.of(".weir");

    private final Argument<String> state;

    StateFolderOption(Syntax syntax) {
        state = syntax.option("--state", "DIR", "The state folder. Default: the only one in .weir.");
    }

    /** The folder that a {@code --state} names, if it is given. */
    static Optional<Path> namedBy(Argument<String> state) {
        if (state.isGiven() && state.get().isEmpty()) {
            throw new UsageException("--state is empty. Name a folder.");
        }
        return state.find().map(Path::of);
    }

    boolean isGiven() {
        return state.isGiven();
    }

    /** The folder that {@code --state} names, or else the only one in the default place. */
    Path folder() throws IOException {
        if (isGiven()) {
            return namedBy(state).orElseThrow();
        }
        List<Path> folders = inHome();
        if (folders.isEmpty()) {
            throw new UsageException(
                    "There is no state in " + HOME + ". Run a pipeline first, or name a folder with --state.");
        }
        if (folders.size() > 1) {
            throw new UsageException("There are several state folders. Choose one:"
                    + folders.stream().map(folder -> "\n--state " + folder).collect(joining()));
        }
        return folders.get(0);
    }

    /** The pipeline's own default, if one is named. */
    Path folder(PipelineArguments pipeline) throws IOException {
        return pipeline.isGiven() ? pipeline.stateFolder(state) : folder();
    }

    private static List<Path> inHome() throws IOException {
        if (!Files.isDirectory(HOME)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(HOME)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }
}
