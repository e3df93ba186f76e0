package dev.weir.benchmarks.weir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.Feature;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedCornersTest {
    private static final int EVENTS = 200;

    private final TypedCorners trial = new TypedCorners();

    @TempDir
    Path folder;

    @Test
    void everyFeatureAccountsForItsEventsInOneCornerOrAnother() {
        Corner[] corners = Corner.values();
        int turn = 0;
        for (Feature<TypedCorners.Steps> feature : trial.features()) {
            Corner corner = corners[turn++ % corners.length];
            assertThat(trial.runOnce(feature, corner, EVENTS, folder).allocatedBytes())
                    .isPresent();
        }
    }

    @Test
    void aWrongResultFailsTheTrial() {
        Feature<TypedCorners.Steps> doubling = new Feature<>("doubling", EVENTS, in -> in.map(event -> 2L));

        assertThatThrownBy(() -> trial.runOnce(doubling, Corner.PLAIN, EVENTS, folder))
                .hasMessageContainingAll("doubling", "is 400, but a plain recomputation gives 200");
    }
}
