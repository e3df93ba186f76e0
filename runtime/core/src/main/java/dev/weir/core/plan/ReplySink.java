package dev.weir.core.plan;

import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.PipelineException;
import dev.weir.host.Input;
import dev.weir.type.DataType;
import java.util.Optional;

/** Stands in a plan for the callers who wait at an {@link Input}. A runner that has any hands them the elements itself. */
public record ReplySink<T>(Input<?, ?> input) implements Sink<T> {
    @Override
    public String destination() {
        return "the callers of " + input.name();
    }

    @Override
    public Preparer<T> preparer(DataType<T> type) {
        throw noCallers();
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        throw noCallers();
    }

    private PipelineException noCallers() {
        return new PipelineException(
                "Replies to '" + input.name() + "' work only in the process that runs the pipeline.");
    }
}
