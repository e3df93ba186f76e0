package dev.weir.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.benchmarks.workload.Workloads;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BenchmarksTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @Execution(ExecutionMode.CONCURRENT)
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "KAFKA_STREAMS")
    void everyWorkloadGivesTheRecomputedChecksum(Engine engine) {
        assertThat(run("--quick", "--engine", engine.toString())).as("%s", err).isZero();

        long workloads = Workloads.ALL.stream()
                .filter(entry -> engine.runs(entry.name()))
                .count();
        assertThat(out.toString().lines())
                .hasSize((int) workloads)
                .allMatch(line -> line.contains("\"engine\":\"" + engine + "\""));
    }

    @Test
    void anUnknownWorkloadIsRefusedBeforeAnythingRuns() {
        assertThat(run("count-1k", "count-2k")).isEqualTo(2);
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("count-2k is not one of count-1k, ");
    }

    @Test
    void aGroupStandsForItsWorkloads() {
        assertThat(run("operators", "--engine", "jet")).isZero();
        assertThat(err.toString().lines()).hasSize(4).contains("None of the chosen engines runs interval-join.");
    }

    private int run(String... args) {
        return Benchmarks.command(Path.of(""))
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
    }
}
