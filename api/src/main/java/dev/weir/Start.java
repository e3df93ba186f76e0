package dev.weir;

/** What a run does with the state that it finds in its folder. */
public enum Start {
    /** Resumes an unfinished run, and leaves a finished one as it is. */
    RESUME,

    /** Resumes an unfinished run, and starts over after a finished one. */
    RESUME_OR_REPEAT,

    /** Discards the state and starts over. Only Weir's own files are removed. */
    FRESH
}
