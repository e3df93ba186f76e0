package dev.weir.error;

/** The pipeline is defined in a way that cannot run. Thrown before any input is read. */
public final class PipelineException extends WeirException {
    public PipelineException(String message) {
        super(message);
    }

    public PipelineException(String message, Throwable cause) {
        super(message, cause);
    }
}
