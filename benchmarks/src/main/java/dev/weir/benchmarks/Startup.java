package dev.weir.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.weir.benchmarks.trial.StartupTrial;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The time from the start of a process to a ten-event job's first result, with the JVM's default options. */
record Startup(Launcher launcher) implements Measurement {
    static final String NAME = "startup";

    private static final int RUNS = 5;
    private static final int TARGET = 3;

    private record Run(double seconds, BigDecimal peakRssBytes) {}

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        Comparison times = report.compare(NAME, Comparison.Unit.SECONDS, TARGET);
        for (Engine engine : engines) {
            List<Run> runs = new ArrayList<>();
            while (runs.size() < RUNS) {
                runs.add(run(engine));
            }
            runs.sort(Comparator.comparingDouble(Run::seconds));
            Run median = runs.get(RUNS / 2);
            report.print(NAME, engine, Map.of("seconds", median.seconds(), "peak_rss_bytes", median.peakRssBytes()));
            times.add(engine, median.seconds());
        }
    }

    private Run run(Engine engine) throws IOException, InterruptedException {
        long startMillis = System.currentTimeMillis();
        Map<String, BigDecimal> figures =
                launcher.trial(engine, List.of(), StartupTrial.class.getName(), List.of(engine.runnerClass()));
        long resultMillis =
                requireNonNull(figures.get(StartupTrial.FIRST_RESULT_MILLIS)).longValue();
        return new Run((resultMillis - startMillis) / 1e3, requireNonNull(figures.get("peak_rss_bytes")));
    }
}
