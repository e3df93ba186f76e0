package dev.weir.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Kafka to count to Kafka. Both engines run on the class path of Kafka Streams, which has the broker too. */
record KafkaCounts(String name, Launcher launcher, Collector collector) implements Measurement {
    static final String FEW_KEYS = "kafka-1k";
    static final String MANY_KEYS = "kafka-1m";
    static final List<String> NAMES = List.of(FEW_KEYS, MANY_KEYS);

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        boolean few = name.equals(FEW_KEYS);
        Engine host = Engine.KAFKA_STREAMS;
        Comparison rates = report.compare(name, Comparison.Unit.MILLION_EVENTS_A_SECOND, few ? 2 : 3);
        for (Engine engine : engines) {
            String job = engine == Engine.WEIR ? host.className("WeirCount") : engine.runnerClass();
            List<String> arguments = few ? List.of(job, "1000", "24000000") : List.of(job, "1000000", "8000000");
            Map<String, BigDecimal> figures =
                    launcher.trial(host, collector.steadyOptions(), host.className("KafkaTrial"), arguments);
            report.print(name, engine, figures);
            rates.add(
                    engine,
                    Objects.requireNonNull(figures.get("events_per_second")).doubleValue() / 1e6);
        }
    }
}
