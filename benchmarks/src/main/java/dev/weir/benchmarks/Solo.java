package dev.weir.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A measurement of Weir alone that is one trial. The trial is told the seconds, and brings its own yardstick if it has one.
 *
 * @param database a JDBC URL for {@code external}, or null for a SQLite file in the trial's folder
 */
record Solo(
        String name,
        Launcher launcher,
        Collector collector,
        int seconds,
        @Nullable String database) implements Measurement {
    private record Subject(String trialClass, Function<Collector, List<String>> options) {}

    private static final Map<String, Subject> SUBJECTS = new TreeMap<>(Map.of(
            "live-query", new Subject("weir.LiveQueryTrial", Collector::steadyOptions),
            "flush", new Subject("weir.FlushTrial", Collector::options),
            "writes", new Subject("host.WritesTrial", Collector::options),
            "latency", new Subject("host.LatencyTrial", Collector::options),
            "http-reads", new Subject("weir.HttpReadsTrial", Collector::steadyOptions),
            "http-watch", new Subject("weir.WatchTrial", Collector::steadyOptions),
            "external", new Subject("weir.ExternalTrial", Collector::steadyOptions),
            "python", new Subject("weir.PythonTrial", Collector::steadyOptions)));

    static List<String> names() {
        return List.copyOf(SUBJECTS.keySet());
    }

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        Subject subject = requireNonNull(SUBJECTS.get(name));
        String trial = Solo.class.getPackageName() + "." + subject.trialClass();
        List<String> arguments = Stream.concat(Stream.of(Integer.toString(seconds)), Stream.ofNullable(database))
                .toList();
        report.print(
                name, Engine.WEIR, launcher.trial(Engine.WEIR, subject.options().apply(collector), trial, arguments));
    }
}
