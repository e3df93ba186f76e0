package dev.weir.sql;

/** The kinds of file that {@link Frame#write} makes. */
public enum FileFormat {
    PARQUET,
    /** Arrow's IPC file format. It needs the JVM flag that {@link ArrowFrames} names. */
    ARROW,
    /** As {@link TextFormat#JSON}. */
    JSON_LINES,
    /** As {@link TextFormat#CSV}. */
    CSV
}
