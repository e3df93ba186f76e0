package dev.weir.core.plan;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.SourceReader;
import dev.weir.error.PipelineException;
import dev.weir.host.Input;
import dev.weir.type.DataType;
import java.util.Map;
import java.util.Optional;

/** Stands in a plan for an {@link Input}. A runner that has a host application puts its own source in this one's place. */
public record HostSource<T>(Input<T, ?> input) implements OrderedSource<T, Long> {
    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.of(input.eventType());
    }

    /** The position is the number of events taken in. */
    @Override
    public DataType<Long> positionType() {
        return DataType.LONG;
    }

    @Override
    public SourceReader<T, Long> open(Map<String, Long> positions) {
        throw new PipelineException("Input '" + input.name() + "' works only in the process that runs the pipeline.");
    }
}
