package dev.weir.error;

/** A record could not be read, or a step failed on it. The cause is what the parser or the user's code threw. */
public final class RecordException extends WeirException {
    private final String step;
    private final String place;

    public RecordException(String step, String place, Throwable cause) {
        super("Step '" + step + "' failed at " + place + ": " + describe(cause) + advice(cause), cause);
        this.step = step;
        this.place = place;
    }

    /** Weir's own messages stand alone; any other exception is introduced by its class. */
    public static String describe(Throwable cause) {
        return cause instanceof WeirException ? String.valueOf(cause.getMessage()) : cause.toString();
    }

    /** An unmodifiable collection refuses a change without a word. */
    private static String advice(Throwable cause) {
        return cause instanceof UnsupportedOperationException && cause.getMessage() == null
                ? ". If the step changes a collection that is held in state, store a changed copy instead."
                : "";
    }

    public String step() {
        return step;
    }

    /** Where the record came from, such as {@code orders.jsonl:17}. */
    public String place() {
        return place;
    }
}
