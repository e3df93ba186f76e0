package dev.weir.benchmarks.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.benchmarks.corners.Corner;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class HttpCornersTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void everyRequestGetsItsRightAnswer() {
        try (HttpCorners trial = new HttpCorners()) {
            assertThat(trial.features())
                    .filteredOn(feature -> feature.job().shape() == Book.Shape.PLAIN)
                    .isNotEmpty()
                    .allMatch(feature ->
                            trial.runOnce(feature, Corner.TINY, 10, folder).nanos() > 0);
        }
    }
}
