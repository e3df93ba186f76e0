package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ReportingTest {
    @Test
    void timeLeftIgnoresWhatEarlierRunsRead() {
        assertThat(ProgressBar.line(
                        running(0, 0, OptionalDouble.of(0.5)), running(70, 105_000_000, OptionalDouble.of(0.75))))
                .isEqualTo("███████████████░░░░░ 75%  105.0M records  1.5M/s  1:10 left");
    }

    @Test
    void inputOfUnknownSizeHasNoBar() {
        assertThat(ProgressBar.line(
                        running(3600, 0, OptionalDouble.empty()), running(3602, 900, OptionalDouble.empty())))
                .isEqualTo("900 records  450/s  1:00:02");
    }

    @Test
    void lateRecordsExitWithThreeUnlessTheyMayBeSetAside() {
        Summary summary = new Summary(
                Summary.Status.FINISHED,
                false,
                Duration.ofSeconds(2),
                3000,
                1,
                0,
                2,
                1,
                5,
                1,
                OptionalDouble.of(1),
                Optional.empty());
        Options options = Options.stateIn(Path.of("s"));

        assertThat(new RunReport(summary, options).text()).isEqualTo("""
                Finished in 2.00 s: read 3,000 records (1.5k/s), wrote 1 result, 5 keys in s.
                2 records too late, in the table weir_rejected. Allow more delay, or pass --on-error set-aside.
                1 outlier, stamped too far ahead to move the watermark.""");
        assertThat(new RunReport(summary, options).exitCode().number).isEqualTo(3);
        assertThat(new RunReport(summary, options.onError(OnError.SET_ASIDE)).exitCode().number)
                .isZero();
    }

    private static Summary running(long seconds, long records, OptionalDouble share) {
        return new Summary(
                Summary.Status.RUNNING,
                true,
                Duration.ofSeconds(seconds),
                records,
                0,
                0,
                0,
                0,
                0,
                0,
                share,
                Optional.empty());
    }
}
