package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A server's token. It is never an argument, since every user of the machine can list those. */
final class TokenOption {
    private final Argument<String> file;

    TokenOption(Syntax syntax) {
        file = syntax.option(
                "--token-file", "PATH", "A file with the server's token. Default: the variable WEIR_TOKEN.");
    }

    boolean isGiven() {
        return file.isGiven();
    }

    Optional<String> token() {
        try {
            Optional<String> token = file.isGiven()
                    ? Optional.of(Files.readString(Path.of(file.get())))
                    : Optional.ofNullable(System.getenv("WEIR_TOKEN"));
            return token.map(String::strip);
        } catch (IOException unreadable) {
            throw new UsageException("Cannot read the --token-file: "
                    + unreadable.getClass().getSimpleName() + ". It takes a file's path, not the token.");
        }
    }
}
