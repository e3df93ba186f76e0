package dev.weir.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message tells the user what happened and what to do about it. */
public class WeirException extends RuntimeException {
    public WeirException(String message) {
        super(message);
    }

    public WeirException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
