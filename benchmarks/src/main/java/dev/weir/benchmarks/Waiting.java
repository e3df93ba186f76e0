package dev.weir.benchmarks;

import dev.weir.benchmarks.host.LatencyTrial;
import dev.weir.benchmarks.host.WritesTrial;
import java.io.IOException;
import java.util.List;

/** How long callers wait for Weir. Each measurement is one trial, which brings its own yardsticks. */
record Waiting(String name, Launcher launcher, Collector collector, int seconds) implements Measurement {
    static final String WRITES = "writes";
    static final String LATENCY = "latency";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        String trial = (name.equals(WRITES) ? WritesTrial.class : LatencyTrial.class).getName();
        for (Engine engine : engines) {
            report.print(
                    name,
                    engine,
                    launcher.trial(engine, collector.options(), trial, List.of(Integer.toString(seconds))));
        }
    }
}
