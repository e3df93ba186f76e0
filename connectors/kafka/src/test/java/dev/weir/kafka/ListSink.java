package dev.weir.kafka;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Optional;

/** Adds elements to a list as soon as they come, committed or not. */
record ListSink<T>(List<T> into) implements Sink<T> {
    @Override
    public String destination() {
        return "a list";
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        return new Preparer<>() {
            @Override
            public void add(T element) {
                into.add(element);
            }

            @Override
            public byte[] take() {
                return new byte[0];
            }
        };
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        return delivery -> {};
    }
}
