package dev.weir.benchmarks;

import java.io.IOException;
import java.util.List;

/** What a query over a large state costs while its job runs. */
record LiveQuery(Launcher launcher, Collector collector) implements Measurement {
    static final String NAME = "live-query";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            report.print(
                    NAME,
                    engine,
                    launcher.trial(engine, collector.steadyOptions(), engine.className("LiveQueryTrial"), List.of()));
        }
    }
}
