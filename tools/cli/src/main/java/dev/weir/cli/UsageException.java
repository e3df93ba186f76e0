package dev.weir.cli;

import dev.weir.error.WeirException;

/** The command was called wrongly. */
final class UsageException extends WeirException {
    UsageException(String message) {
        super(message);
    }
}
