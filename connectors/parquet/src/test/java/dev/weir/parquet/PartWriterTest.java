package dev.weir.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.Delivery;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartWriterTest {
    record Count(long number) {}

    @Test
    void anErrorOfTheTimerIsLoggedAtOnceAndFailsTheNextDelivery(@TempDir Path folder) throws Exception {
        Delivery delivery = Parquets.delivery(Count.class, List.of(new Count(1)));
        Error error = new OutOfMemoryError("no room");
        List<String> logged = new ArrayList<>();
        Logger log = Logger.getLogger("dev.weir");
        log.setFilter(entry -> !logged.add(entry.getMessage()));
        try (PartWriter writer =
                new PartWriter(PartFolder.claim(folder, Optional.empty()), Long.MAX_VALUE, Duration.ofDays(1))) {
            writer.deliver(delivery);

            writer.attemptUnattended(() -> {
                throw error;
            });

            assertThat(logged).singleElement().asString().contains(folder.toString(), "no room");
            assertThatThrownBy(() -> writer.deliver(delivery)).isSameAs(error);
        } finally {
            log.setFilter(null);
        }
    }
}
