package dev.weir.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Each feature of the typed API on inputs that it was not tuned for: a line for each, with a figure for each input. */
record Corners(Launcher launcher, Collector collector) implements Measurement {
    static final String NAME = "corners";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            Map<String, Map<String, BigDecimal>> byFeature = new TreeMap<>();
            launcher.trial(engine, collector.steadyOptions(), engine.className("CornersTrial"), List.of())
                    .forEach((name, figure) -> {
                        String[] featureAndCorner = name.split("/", 2);
                        byFeature
                                .computeIfAbsent(featureAndCorner[0], feature -> new TreeMap<>())
                                .put(featureAndCorner[1], figure);
                    });
            byFeature.forEach((feature, figures) -> report.print(NAME + "-" + feature, engine, figures));
        }
    }
}
