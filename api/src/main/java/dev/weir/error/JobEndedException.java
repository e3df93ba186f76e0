package dev.weir.error;

/** An event got no answer because its job has stopped, finished or failed. Send it to the next run, under the same id. */
public final class JobEndedException extends WeirException {
    public JobEndedException(String message) {
        super(message);
    }

    public JobEndedException(String message, Throwable cause) {
        super(message, cause);
    }
}
