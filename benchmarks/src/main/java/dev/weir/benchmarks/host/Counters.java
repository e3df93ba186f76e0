package dev.weir.benchmarks.host;

import java.io.Closeable;

/** Durable counters that any thread may call. */
interface Counters extends Closeable {
    /** Returns once the increment is on disk. */
    void increment(long key) throws Exception;

    /** The sum of all counters. */
    long total() throws Exception;
}
