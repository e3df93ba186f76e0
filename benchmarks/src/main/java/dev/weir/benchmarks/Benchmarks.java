package dev.weir.benchmarks;

import dev.weir.benchmarks.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command behind {@code benchmarks/run}. */
@Command(name = "benchmarks/run", description = "Measures Weir beside its peers.", sortOptions = false)
@SuppressWarnings({"FieldCanBeFinal", "UnusedVariable"}) // picocli fills and reads the fields
public final class Benchmarks implements Callable<Integer> {
    private static final List<String> THROUGHPUT =
            Workloads.ALL.stream().map(Workloads.Entry::name).toList();
    private static final List<String> ALL = Stream.of(
                    THROUGHPUT,
                    Corners.names(),
                    Solo.names(),
                    List.of(
                            Startup.NAME,
                            WordCount.NAME,
                            Footprint.NAME,
                            Idle.NAME,
                            Formats.NAME,
                            FrontEnd.SPEC,
                            KafkaCounts.FEW_KEYS,
                            KafkaCounts.MANY_KEYS))
            .flatMap(List::stream)
            .toList();

    @Parameters(
            paramLabel = "WORKLOAD",
            description =
                    "Throughput workloads or their groups: core (the default), operators, skewed, combined, nexmark, spill."
                            + " Or startup, word-count, footprint, live-query, flush, idle, formats, corners, corners-INTERFACE, spec, writes, latency, http-reads, http-watch, external, python, kafka-1k, kafka-1m.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description =
                    "One of ${COMPLETION-CANDIDATES}; repeatable. By default all but weir-flink and flink-rocksdb.")
    private List<Engine> engines = new ArrayList<>();

    @Option(names = "--seconds", paramLabel = "N", description = "How long to time each run, by default 10.")
    private int seconds = 10;

    @Option(names = "--gc", paramLabel = "GC", description = "parallel, the default, or g1.")
    private Collector collector = Collector.PARALLEL;

    @Option(names = "-J", paramLabel = "OPTION", description = "An option for each measured JVM, such as -J-Xlog:gc.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--only", paramLabel = "NAME", split = ",", description = "The features and corners to run.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--text", paramLabel = "FILE", description = "The UTF-8 text for word-count.")
    private @Nullable Path text;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "The JDBC URL for external, by default a SQLite file.")
    private @Nullable String database;

    @Option(
            names = "--quick",
            description = "Check the checksums in miniature, by default of every workload and engine.")
    private boolean quick;

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    private boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private final Path module;

    private Benchmarks(Path module) {
        this.module = module.toAbsolutePath();
    }

    public static void main(String[] args) {
        System.exit(command(Path.of(System.getProperty("benchmarks.folder"))).execute(args));
    }

    static CommandLine command(Path module) {
        return new CommandLine(new Benchmarks(module)).setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkArguments();
        Report report = new Report(spec.commandLine().getOut());
        try {
            measure(new Launcher(module, jvmOptions), report);
            return CommandLine.ExitCode.OK;
        } catch (BenchmarkException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        } finally {
            report.printTable(spec.commandLine().getErr());
        }
    }

    private void measure(Launcher launcher, Report report) throws IOException, InterruptedException {
        if (quick) {
            new Checksums(launcher, chosenWorkloads()).take(chosenEngines(), report);
            return;
        }
        for (String name : chosenWorkloads()) {
            List<Engine> able =
                    chosenEngines().stream().filter(engine -> engine.runs(name)).toList();
            if (able.isEmpty()) {
                spec.commandLine().getErr().println("None of the chosen engines runs " + name + ".");
            } else {
                measurement(name, launcher).take(able, report);
            }
        }
    }

    private Measurement measurement(String name, Launcher launcher) {
        if (Corners.names().contains(name)) {
            return new Corners(name, launcher, collector, only);
        } else if (Solo.names().contains(name)) {
            return new Solo(name, launcher, collector, seconds, database);
        }
        return switch (name) {
            case Startup.NAME -> new Startup(launcher);
            case WordCount.NAME -> new WordCount(launcher, collector, text);
            case Idle.NAME -> new Idle(launcher, collector, seconds);
            case Formats.NAME -> new Formats(launcher, collector);
            case FrontEnd.SPEC -> new FrontEnd(name, "SpecRunner", launcher, collector, seconds);
            case Footprint.NAME -> new Footprint(launcher, collector, seconds);
            case KafkaCounts.FEW_KEYS, KafkaCounts.MANY_KEYS -> new KafkaCounts(name, launcher, collector);
            default -> new Throughput(launcher, Workloads.named(name), collector, seconds);
        };
    }

    private List<String> chosenWorkloads() {
        if (names.isEmpty()) {
            return quick ? THROUGHPUT : Workloads.Group.CORE.names();
        }
        return names.stream()
                .flatMap(name -> Workloads.expand(name).stream())
                .distinct()
                .toList();
    }

    private List<Engine> chosenEngines() {
        if (!engines.isEmpty()) {
            return engines;
        }
        if (!quick && Workloads.Group.SPILL.names().containsAll(chosenWorkloads())) {
            return List.of(Engine.WEIR, Engine.FLINK_ROCKSDB);
        }
        return quick ? List.of(Engine.values()) : List.of(Engine.WEIR, Engine.FLINK, Engine.JET, Engine.KAFKA_STREAMS);
    }

    private void checkArguments() {
        List<String> known = quick ? THROUGHPUT : ALL;
        for (String name : chosenWorkloads()) {
            require(known.contains(name), "The workload " + name + " is not one of " + String.join(", ", known) + ".");
        }
        require(seconds > 0, "--seconds must be at least 1.");
        require(text == null || Files.isRegularFile(text), "--text must name a file, and " + text + " is not one.");
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }
}
