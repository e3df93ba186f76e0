package dev.weir.flink.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connector.Delivery;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.files.FileSink;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutletTest {
    /** A step that heard otherwise would drop the rows that it sent for checkpoint 5, and load older ones. */
    @Test
    @SuppressWarnings("NullAway") // only a delivery needs the operator
    void theOutputOfAnAbortedCheckpointIsOwedWithTheNext(@TempDir Path folder) throws IOException {
        try (Outlet outlet =
                Outlet.begin(null, FileSink.lines(folder.resolve("out.txt")), UUID.randomUUID(), Optional.empty())) {
            assertThat(outlet.deliveredOf(4)).isEqualTo(4);

            outlet.cut(4, 6, List.of(new byte[] {'a'}));

            assertThat(outlet.deliveredOf(6)).isEqualTo(4);
        }
    }

    @Test
    @SuppressWarnings("NullAway") // only a delivery needs the operator
    void aWriterIsFinishedOnce() throws IOException {
        AtomicInteger finishes = new AtomicInteger();
        try (Outlet outlet = Outlet.begin(null, new Counting(finishes), UUID.randomUUID(), Optional.empty())) {
            outlet.finish();
            outlet.finish();
        }

        assertThat(finishes).hasValue(1);
    }

    private record Counting(AtomicInteger finishes) implements Sink<String>, SinkWriter {
        @Override
        public String destination() {
            return "nowhere";
        }

        @Override
        public Preparer<String> preparer(DataType<String> type) {
            throw new AssertionError("Nothing is written.");
        }

        @Override
        public SinkWriter open(Optional<SinkHistory> history) {
            return this;
        }

        @Override
        public void deliver(Delivery delivery) {
            throw new AssertionError("Nothing is written.");
        }

        @Override
        public void finish() {
            finishes.incrementAndGet();
        }
    }
}
