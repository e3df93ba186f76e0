package dev.weir.benchmarks;

import java.util.ArrayList;
import java.util.List;

/** The garbage collector of a timed JVM. */
enum Collector {
    /** The peers' best. */
    PARALLEL,
    /** What a library's users get unless they choose. */
    G1;

    /** The options for a long run, whose heap is fixed so that it is not timed growing. */
    List<String> steadyOptions() {
        List<String> options = new ArrayList<>(options());
        options.addAll(List.of("-Xms6g", "-Xmx6g"));
        if (this == PARALLEL) {
            options.add("-XX:+AlwaysPreTouch");
        }
        return options;
    }

    List<String> options() {
        return this == G1 ? List.of("-XX:+UseG1GC") : List.of("-XX:+UseParallelGC", "-XX:+UseTransparentHugePages");
    }
}
