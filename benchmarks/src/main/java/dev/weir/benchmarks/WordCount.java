package dev.weir.benchmarks;

import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.trial.Scratch;
import dev.weir.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wall time of a whole process that counts the words of a large file: the {@code weir} command, or Flink. */
record WordCount(
        Launcher launcher, Collector collector, @Nullable Path text) implements Measurement {
    static final String NAME = "word-count";

    private static final int TARGET = 3;

    /** A line of either engine's output. */
    record Total(String word, long count) {}

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        Comparison times = report.compare(NAME, Comparison.Unit.SECONDS, TARGET);
        try (Scratch input = launcher.scratch()) {
            Corpus corpus = text == null ? Corpus.dictionary(input.folder().resolve("text.txt")) : Corpus.of(text);
            for (Engine engine : engines) {
                double seconds = time(engine, corpus);
                report.print(NAME, engine, Map.of("seconds", seconds, "input_bytes", Files.size(corpus.file())));
                times.add(engine, seconds);
            }
        }
    }

    private double time(Engine engine, Corpus corpus) throws IOException, InterruptedException {
        try (Scratch work = launcher.scratch();
                Scratch output = launcher.scratch()) {
            ProcessBuilder process = engine == Engine.WEIR
                    ? weir(corpus.file(), output.folder(), work.folder())
                    : flink(corpus.file(), output.folder(), work.folder());
            long start = System.nanoTime();
            Launcher.execute(process, engine);
            long millis = (System.nanoTime() - start) / 1_000_000;
            if (!totalsIn(output.folder()).equals(corpus.counts())) {
                throw new BenchmarkException("The word counts of " + engine + " differ from a plain recomputation.");
            }
            return millis / 1e3;
        }
    }

    private ProcessBuilder weir(Path input, Path output, Path work) throws IOException, InterruptedException {
        String weir = launcher.module().resolveSibling("weir").toString();
        // The command builds itself on first use, which must not be timed.
        Launcher.execute(new ProcessBuilder(weir, "--version"), Engine.WEIR);
        return new ProcessBuilder(
                weir,
                "run",
                NAME,
                "input=" + input,
                "output=" + output.resolve("totals.jsonl"),
                "--state=" + work,
                "--workers=" + Runner.WORKERS);
    }

    private ProcessBuilder flink(Path input, Path output, Path work) throws IOException {
        String main = Engine.FLINK.className("FlinkWordCount");
        List<String> options =
                Stream.concat(collector.options().stream(), Stream.of("-Xms2g")).toList();
        return new ProcessBuilder(
                launcher.java(Engine.FLINK, options, main, input.toString(), output.toString(), work.toString()));
    }

    private static Map<String, Long> totalsIn(Path folder) throws IOException {
        Json<Total> json = Json.of(Total.class);
        Map<String, Long> totals = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                for (String line : Files.readAllLines(file)) {
                    Total total = json.read(line);
                    totals.merge(total.word(), total.count(), Long::sum);
                }
            }
        }
        return totals;
    }
}
