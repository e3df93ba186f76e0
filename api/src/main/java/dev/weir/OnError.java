package dev.weir;

/** What a run does with a record that cannot be read, or on which a step throws. */
public enum OnError {
    /** Stops, naming the record's place and the cause. The next run resumes from the last commit. */
    STOP,

    /** Undoes the one failing call, keeps the record in the table {@code weir_rejected}, and goes on. */
    SET_ASIDE
}
