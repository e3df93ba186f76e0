package dev.weir.benchmarks;

import dev.weir.benchmarks.trial.Scratch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What Weir costs in heap, garbage, disk and time to recover. */
record Footprint(Launcher launcher, Collector collector, int seconds) implements Measurement {
    static final String NAME = "footprint";

    /** The log must go through several compactions, which takes longer than a rate needs. */
    private static final int LOG_RUN_FACTOR = 3;

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            Map<String, BigDecimal> figures = new TreeMap<>();
            try (Scratch scratch = launcher.scratch()) {
                Path shared = scratch.folder();
                figures.putAll(launcher.trial(engine, options(), engine.className("HeapTrial"), List.of(), shared));
                figures.putAll(launcher.trial(engine, options(), engine.className("ReopenTrial"), List.of(), shared));
            }
            figures.putAll(
                    launcher.trial(engine, options(), engine.className("AllocationTrial"), List.of("primitive")));
            figures.putAll(launcher.trial(engine, options(), engine.className("AllocationTrial"), List.of("record")));
            String logSeconds = Integer.toString(LOG_RUN_FACTOR * seconds);
            figures.putAll(launcher.trial(engine, options(), engine.className("LogSizeTrial"), List.of(logSeconds)));
            report.print(NAME, engine, figures);
        }
    }

    private List<String> options() {
        return collector.steadyOptions();
    }
}
