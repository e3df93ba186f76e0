package dev.weir.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuotaTest {
    @TempDir
    Path folder;

    @Test
    void grantsWholeRequestsUpToEachTenantsLimit() {
        try (Job job = start(10)) {
            assertThat(ask(job, "north", 6)).isEqualTo(new Quota.Decision(true, 4));
            assertThat(ask(job, "north", 5)).isEqualTo(new Quota.Decision(false, 4));
            assertThat(ask(job, "north", 4)).isEqualTo(new Quota.Decision(true, 0));
            assertThat(ask(job, "south", 1)).isEqualTo(new Quota.Decision(true, 9));
        }
    }

    @Test
    void aRequestForLessThanOneUnitFailsAndChangesNothing() {
        try (Job job = start(10)) {
            assertThatThrownBy(() -> ask(job, "north", -5)).hasMessageContaining("units must be at least 1");
            assertThat(ask(job, "north", 11)).isEqualTo(new Quota.Decision(false, 10));
        }
    }

    @Test
    void whatWasUsedCountsAgainstALowerLimit() {
        try (Job job = start(10)) {
            ask(job, "north", 8);
        }
        try (Job job = start(5)) {
            assertThat(ask(job, "north", 1)).isEqualTo(new Quota.Decision(false, 0));
        }
    }

    private Job start(long limit) {
        return Weir.start(new Quota(), Options.stateIn(folder).parameter("limit", Long.toString(limit)));
    }

    private static Quota.Decision ask(Job job, String tenant, long units) {
        return job.input(Quota.REQUESTS).ask(new Quota.Request(tenant, units)).join();
    }
}
