package dev.weir.benchmarks.kafka;

import java.nio.file.Path;

/**
 * Counts the records of {@link #INPUT} by their key. About once a second, it commits the count of each key that has
 * changed to {@link #OUTPUT}. Keys and counts are eight-byte longs.
 */
public interface CountJob {
    String INPUT = "events";
    String OUTPUT = "counts";
    int WORKERS = 2;

    /** Starts a job that runs until the JVM ends. */
    void start(String servers, Path folder);
}
