package dev.weir.engine.state;

/** Which rows a commit writes. */
public enum CommitScope {
    /** Those that changed since the last one. */
    CHANGES,

    /** All, so that the log before it can go. */
    EVERYTHING,

    /** None: the changes were just read from the log. */
    NOTHING
}
