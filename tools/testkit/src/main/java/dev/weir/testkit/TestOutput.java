package dev.weir.testkit;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.WeirException;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.util.Optional;

/** Stands for a sink in a pipeline that is written for a test, which then reads its elements by the sink's name. */
public final class TestOutput<T> implements Sink<T> {
    private TestOutput() {}

    public static <T> TestOutput<T> create() {
        return new TestOutput<>();
    }

    @Override
    public String destination() {
        return "a test";
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        return new MemorySink<>(destination(), type).preparer(type);
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        throw new WeirException("A TestOutput keeps nothing itself. Start its pipeline with a TestRunner.");
    }
}
