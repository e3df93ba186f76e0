package dev.weir.benchmarks;

import java.io.IOException;
import java.util.List;

/** What a flush with one SQL query costs. */
record Flush(Launcher launcher, Collector collector) implements Measurement {
    static final String NAME = "flush";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            report.print(
                    NAME,
                    engine,
                    launcher.trial(engine, collector.options(), engine.className("FlushTrial"), List.of()));
        }
    }
}
