package dev.weir.benchmarks;

import java.io.IOException;
import java.util.List;

/** Something that can be named on the command line. */
interface Measurement {
    /** Measures each engine in turn, and adds what it finds to the report. */
    void take(List<Engine> engines, Report report) throws IOException, InterruptedException;
}
