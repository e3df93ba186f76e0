package dev.weir.testkit.host;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Hands each delivered number to the test, on the job's own thread. */
record CallingSink(LongConsumer onDelivery) implements Sink<Long> {
    @Override
    public String destination() {
        return "the test";
    }

    @Override
    public Preparer<Long> preparer(DataType<Long> type) {
        return new MemorySink<>(destination(), type).preparer(type);
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) throws IOException {
        MemorySink<Long> arrived = new MemorySink<>(destination(), DataType.LONG);
        SinkWriter writer = arrived.open(history);
        return delivery -> {
            int before = arrived.elements().size();
            writer.deliver(delivery);
            arrived.elements().stream().skip(before).forEach(onDelivery::accept);
        };
    }
}
