package dev.weir.benchmarks;

import dev.weir.benchmarks.trial.ThroughputTrial;
import dev.weir.benchmarks.workload.Workloads;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Events a second on one workload. */
record Throughput(Launcher launcher, Workloads.Entry workload, Collector collector, int seconds)
        implements Measurement {
    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        Comparison rates = report.compare(workload.name(), Comparison.Unit.MILLION_EVENTS_A_SECOND, workload.target());
        for (Engine engine : engines) {
            List<String> arguments = List.of(engine.runnerClass(), workload.name(), Integer.toString(seconds));
            Map<String, BigDecimal> figures =
                    launcher.trial(engine, collector.steadyOptions(), ThroughputTrial.class.getName(), arguments);
            report.print(workload.name(), engine, figures);
            rates.add(
                    engine,
                    Objects.requireNonNull(figures.get("events_per_second")).doubleValue() / 1e6);
        }
    }
}
