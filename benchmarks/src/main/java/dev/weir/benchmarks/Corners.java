package dev.weir.benchmarks;

import dev.weir.benchmarks.corners.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Each feature of one interface on inputs that it was not tuned for.
 *
 * @param only the names of the features and corners to run, or none for all
 */
record Corners(String name, Launcher launcher, Collector collector, List<String> only) implements Measurement {
    /** A trial, and the engine whose class path it needs. */
    private record Subject(Engine engine, String trialClass) {}

    private static final Map<String, Subject> SUBJECTS = new TreeMap<>();

    static {
        add("corners", Engine.WEIR, "weir.TypedCorners");
        add("corners-command", Engine.WEIR, "tools.CommandCorners");
        add("corners-http", Engine.WEIR, "tools.HttpCorners");
        add("corners-rows", Engine.WEIR, "weir.RowCorners");
        add("corners-spec", Engine.WEIR, "weir.SpecCorners");
        add("corners-python", Engine.WEIR, "weir.PythonCorners");
        add("corners-flink", Engine.WEIR_FLINK, "weir.FlinkCorners");
    }

    private static void add(String name, Engine engine, String trialClass) {
        SUBJECTS.put(name, new Subject(engine, Corners.class.getPackageName() + "." + trialClass));
    }

    static List<String> names() {
        return List.copyOf(SUBJECTS.keySet());
    }

    static Engine engineOf(String name) {
        return subject(name).engine();
    }

    private static Subject subject(String name) {
        return Objects.requireNonNull(SUBJECTS.get(name));
    }

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        Subject subject = subject(name);
        List<String> options = new ArrayList<>(collector.steadyOptions());
        options.add("-Dbenchmarks.folder=" + launcher.module());
        new Findings(launcher.trial(subject.engine(), options, subject.trialClass(), only))
                .lines()
                .forEach((line, figures) -> report.print(name + "-" + line, subject.engine(), figures));
    }
}
