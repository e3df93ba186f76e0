package dev.weir.benchmarks.weir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Feature;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run checks its own result. The long pipelines are made of parts that the others have, and are left out. */
class FrontEndCornersTest {
    private static final int EVENTS = 50;

    @TempDir
    Path folder;

    @Test
    void rowFunctionsAccountForTheirEvents() {
        runEach(new RowCorners(), Corner.HOT_KEY, Corner.LONG_KEYS, Corner.SET_ASIDE);
    }

    @Test
    void specsAccountForTheirEvents() {
        runEach(new SpecCorners(), Corner.HOT_KEY, Corner.LONG_KEYS, Corner.TINY);
    }

    @Test
    void pythonFunctionsAccountForTheirEvents() throws IOException {
        try (PythonCorners trial = new PythonCorners(System.getenv().getOrDefault("WEIR_TEST_PYTHON", "python3"))) {
            runEach(trial, Corner.HOT_KEY, Corner.SET_ASIDE);
        }
    }

    private <J> void runEach(CornersTrial<J> trial, Corner... inTurn) {
        int turn = 0;
        for (Feature<J> feature : trial.features()) {
            if (!feature.name().endsWith("-150")) {
                assertThat(trial.runOnce(feature, inTurn[turn++ % inTurn.length], EVENTS, folder)
                                .allocatedBytes())
                        .isPresent();
            }
        }
    }
}
