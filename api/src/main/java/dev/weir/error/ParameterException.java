package dev.weir.error;

/** A parameter is missing, malformed or unknown to the pipeline: the call is wrong, not the code. */
public final class ParameterException extends WeirException {
    public ParameterException(String message) {
        super(message);
    }
}
