package dev.weir.error;

/** For Weir's own calls of a record's constructor and accessors, through method handles that may throw anything. */
public final class RecordCode {
    private RecordCode() {}

    /** What to throw in place of a failure. An error is thrown here. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException unchecked
                ? unchecked
                : new WeirException("A record's own code failed: " + failure, failure);
    }
}
