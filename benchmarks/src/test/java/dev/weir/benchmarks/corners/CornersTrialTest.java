package dev.weir.benchmarks.corners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CornersTrialTest {
    @TempDir
    Path folder;

    /** A job is the factor by which a hot key makes an event dearer. */
    private static final class Pretence extends CornersTrial<Integer> {
        @Override
        public List<Feature<Integer>> features() {
            return List.of(
                    new Feature<>("even", 100, 1), new Feature<>("steep", 100, 10), new Feature<>("mild", 100, 2));
        }

        @Override
        protected Cost run(Integer factor, Corner corner, long events, Path folder) {
            long work = events * (corner == Corner.HOT_KEY ? factor : 1);
            return new Cost(work * 1_000_000, OptionalLong.of(work * 8));
        }
    }

    @Test
    void aCornersSummaryComparesEachFeatureWithItself() throws Exception {
        Map<String, Map<String, ?>> lines = new Findings(new Pretence().measure(folder, List.of())).lines();

        assertThat(lines.get("summary-hot-key"))
                .isEqualTo(Map.of(
                        "rate_median", 0.5,
                        "rate_worst", 0.1,
                        "rate_worst_feature", "steep",
                        "bytes_median", 2.0,
                        "bytes_worst", 10.0,
                        "bytes_worst_feature", "steep"));
        assertThat(lines.get("summary-tiny").get("millis_median")).isEqualTo(10.0);
    }

    @Test
    void namesPickFeaturesAndCorners() throws Exception {
        assertThat(new Pretence().measure(folder, List.of("mild", "hot_key")))
                .isEqualTo(Map.of("mild/hot_key_events_per_second", 500L, "mild/hot_key_bytes_per_event", 16L));
        assertThatThrownBy(() -> new Pretence().measure(folder, List.of("wild")))
                .hasMessageContaining("even, steep, mild, plain");
    }
}
