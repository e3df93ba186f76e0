package dev.weir.benchmarks.weir;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CornersTrialTest {
    private static final int EVENTS = 200;

    @TempDir
    Path folder;

    @Test
    void everyFeatureAccountsForItsEventsInOneCornerOrAnother() {
        Corner[] corners = Corner.values();
        for (int index = 0; index < Feature.ALL.size(); index++) {
            Feature feature = Feature.ALL.get(index);
            Corner corner = corners[index % corners.length];
            assertThatCode(() -> CornersTrial.run(feature, corner, EVENTS, folder))
                    .as("%s, %s", feature.name(), corner)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void aWrongResultFailsTheTrial() {
        Feature doubling = new Feature("doubling", EVENTS, in -> in.map(event -> 2L));

        assertThatThrownBy(() -> CornersTrial.run(doubling, Corner.PLAIN, EVENTS, folder))
                .hasMessageContaining("is 400, but a plain recomputation gives 200");
    }
}
