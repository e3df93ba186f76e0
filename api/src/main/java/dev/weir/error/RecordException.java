package dev.weir.error;

/** A record could not be read, or a step failed on it. The cause is what the parser or the user's code threw. */
public final class RecordException extends WeirException {
    private final String step;
    private final String place;

    public RecordException(String step, String place, Throwable cause) {
        super("Step '" + step + "' failed at " + place + ": " + describe(cause), cause);
        this.step = step;
        this.place = place;
    }

    /** Weir's own messages stand alone; any other exception is introduced by its class. */
    public static String describe(Throwable cause) {
        return cause instanceof WeirException ? String.valueOf(cause.getMessage()) : cause.toString();
    }

    public String step() {
        return step;
    }

    /** Where the record came from, such as {@code orders.jsonl:17}. */
    public String place() {
        return place;
    }
}
