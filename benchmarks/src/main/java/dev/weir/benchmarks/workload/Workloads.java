package dev.weir.benchmarks.workload;

import java.util.List;

/** The throughput workloads by name. */
public final class Workloads {
    /** A workload, and how many times faster than its fastest peer Weir must be on it. */
    public record Entry(String name, Workload workload, int target) {}

    public static final List<Entry> ALL = List.of(
            new Entry("count-1k", new LongCounts(1_000), 3),
            new Entry("count-1m", new LongCounts(1_000_000), 5),
            new Entry("count-10m", new LongCounts(10_000_000), 8),
            new Entry("words", new WordCounts(), 4),
            new Entry("json", new JsonCounts(), 2),
            new Entry("timers", new Timers(new Readings(1_000_000, 1_000)), 6),
            new Entry("window", new Windows(new Readings(100_000, 1_000)), 5));

    private Workloads() {}

    public static Entry named(String name) {
        return ALL.stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no workload named " + name + "."));
    }
}
