package dev.weir.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedCounterTest {
    @TempDir
    Path folder;

    @Test
    void aReadSeesEveryAcknowledgedIncrement() {
        try (Job job = start()) {
            for (long sent = 1; sent <= 3; sent++) {
                job.input(KeyedCounter.INCREMENTS)
                        .send(new KeyedCounter.Increment("home"))
                        .join();

                assertThat(job.state("counts").get("home")).contains(sent);
            }
            assertThat(job.state("counts").get("search")).isEmpty();
        }
    }

    @Test
    void aRetryCountsOnceEvenAfterARestart() {
        for (int run = 0; run < 2; run++) {
            try (Job job = start()) {
                job.input(KeyedCounter.INCREMENTS)
                        .send("visit-1", new KeyedCounter.Increment("home"))
                        .join();

                assertThat(job.state("counts").get("home")).contains(1L);
            }
        }
    }

    private Job start() {
        return Weir.start(new KeyedCounter(), Options.stateIn(folder));
    }
}
