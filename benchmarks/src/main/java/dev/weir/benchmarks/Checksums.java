package dev.weir.benchmarks;

import dev.weir.benchmarks.trial.ChecksumTrial;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks throughput workloads in miniature, in one JVM per engine. */
record Checksums(Launcher launcher, List<String> workloads) implements Measurement {
    /** The jobs are over before the optimizing compiler could repay its work. */
    private static final List<String> OPTIONS = List.of("-XX:+UseParallelGC", "-XX:TieredStopAtLevel=1", "-Xmx1g");

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            List<String> names = workloads.stream().filter(engine::runs).toList();
            if (names.isEmpty()) {
                continue;
            }
            List<String> arguments = Stream.concat(Stream.of(engine.runnerClass()), names.stream())
                    .toList();
            Map<String, BigDecimal> figures = launcher.trial(engine, OPTIONS, ChecksumTrial.class.getName(), arguments);
            names.forEach(name -> report.print(name, engine, figures));
        }
    }
}
