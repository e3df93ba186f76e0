package dev.weir.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the state folder for a command that is given no pipeline. */
final class StateFolders {
    private static final Path HOME = Path.of(".weir");

    private StateFolders() {}

    /** The folder that {@code --state} names, or else the only one in the default place. */
    static Path choose(@Nullable String named) throws IOException {
        if (named != null) {
            if (named.isEmpty()) {
                throw new UsageException("--state is empty. Name a folder.");
            }
            return Path.of(named);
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

    private static List<Path> inHome() throws IOException {
        if (!Files.isDirectory(HOME)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(HOME)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }
}
