package dev.weir.cli;

import dev.weir.store.StoredState;

/** The {@code --memory} of a command that reads state. */
final class MemoryOption {
    private final Argument<String> size;

    MemoryOption(Syntax syntax) {
        size = syntax.option(
                "--memory", "SIZE", "Memory to work in, such as 512m; the rest goes to disk. Default: half the heap.");
    }

    boolean isGiven() {
        return size.isGiven();
    }

    long bytes() {
        return size.parse(Quantities::parseBytes).orElse(StoredState.defaultMemoryBytes());
    }
}
