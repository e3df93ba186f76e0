package dev.weir.window;

/** When a window's result was made. Each result covers all of the window's events so far. */
public enum Timing {
    /** The window is still open. */
    EARLY,
    /** The watermark has reached the window's end. Unless lateness is allowed, this result is final. */
    ON_TIME,
    /** An event came within the allowed lateness. This replaces the earlier results for the window's span. */
    LATE
}
