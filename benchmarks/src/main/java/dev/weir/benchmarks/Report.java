package dev.weir.benchmarks;

import dev.weir.benchmarks.workload.Workloads;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints figures as they come, one JSON object a line, and a table of ratios at the end. */
final class Report {
    private final PrintWriter out;
    private final List<Comparison> comparisons = new ArrayList<>();

    Report(PrintWriter out) {
        this.out = out;
    }

    void print(String workload, Engine engine, Map<String, ?> figures) {
        out.print("{\"workload\":\"" + workload + "\",\"engine\":\"" + engine + "\"");
        new TreeMap<>(figures)
                .forEach((name, value) ->
                        out.print(",\"" + name + "\":" + (value instanceof Number ? value : "\"" + value + "\"")));
        out.println("}");
        out.flush();
    }

    /** Starts a row of the table. */
    Comparison compare(String workload, Comparison.Unit unit, int target) {
        return compare(Engine.WEIR, workload, unit, target);
    }

    /** Starts a row of the subject's own table. */
    Comparison compare(Engine subject, String workload, Comparison.Unit unit, double target) {
        Comparison comparison = new Comparison(subject, workload, unit, target);
        comparisons.add(comparison);
        return comparison;
    }

    void printTable(PrintWriter table) {
        comparisons.stream()
                .collect(Collectors.groupingBy(Comparison::subject, TreeMap::new, Collectors.toList()))
                .forEach((subject, rows) -> printTable(table, subject, rows));
    }

    private static void printTable(PrintWriter table, Engine subject, List<Comparison> rows) {
        table.println(Comparison.heading(subject));
        rows.forEach(comparison -> table.println(comparison.row()));
        for (Workloads.Group group : List.of(Workloads.Group.CORE, Workloads.Group.NEXMARK)) {
            rows.stream()
                    .filter(comparison -> group.names().contains(comparison.workload()))
                    .flatMap(comparison -> comparison.ratio().stream())
                    .mapToDouble(Math::log)
                    .average()
                    .ifPresent(mean -> table.printf(
                            Locale.ROOT, "Geometric mean of the %s ratios: %.1fx%n", group, Math.exp(mean)));
        }

        table.flush();
    }
}
