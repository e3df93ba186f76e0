package dev.weir.connector;

import java.io.IOException;

/**
 * Says that a server cannot be reached, or cannot serve just now, and that the same call may succeed later. Sinks,
 * sources and external tables throw it. The run then says so, pauses for longer each time, and makes the call again on
 * the same object, which reconnects if it must. While a run is starting, it is a failure like any other.
 *
 * <p>Its message is shown to the user, so it holds no secret.
 */
public final class OutageException extends IOException {
    public OutageException(String message) {
        super(message);
    }

    public OutageException(String message, Throwable cause) {
        super(message, cause);
    }
}
