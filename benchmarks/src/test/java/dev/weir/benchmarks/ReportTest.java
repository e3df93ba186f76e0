package dev.weir.benchmarks;

import static dev.weir.benchmarks.Comparison.Unit.MILLION_EVENTS_A_SECOND;
import static dev.weir.benchmarks.Comparison.Unit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void weirIsComparedWithTheFastestPeerAndOnlyCoreWorkloadsEnterTheMean() {
        Report report = new Report(new PrintWriter(Writer.nullWriter()));
        fill(report.compare("words", MILLION_EVENTS_A_SECOND, 3), 20, 10, 5);
        fill(report.compare("json", MILLION_EVENTS_A_SECOND, 5), 40, 2, 5);
        fill(report.compare("sliding", MILLION_EVENTS_A_SECOND, 3), 90, 2, 1);
        fill(report.compare("time", SECONDS, 3), 0.5, 4, 3);
        report.compare("alone", MILLION_EVENTS_A_SECOND, 5).add(Engine.JET, 7);

        StringWriter table = new StringWriter();
        report.printTable(new PrintWriter(table));

        assertThat(table.toString().lines().skip(1).map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "words M/s 20.00 flink 10.00 2.0x 3x missed",
                        "json M/s 40.00 jet 5.00 8.0x 5x met",
                        "sliding M/s 90.00 flink 2.00 45.0x 3x met",
                        "time s 0.50 jet 3.00 6.0x 3x met",
                        "alone M/s - jet 7.00 - 5x",
                        "Geometric mean of the core ratios: 4.0x");
    }

    private static void fill(Comparison comparison, double weir, double flink, double jet) {
        comparison.add(Engine.WEIR, weir);
        comparison.add(Engine.FLINK, flink);
        comparison.add(Engine.JET, jet);
    }
}
