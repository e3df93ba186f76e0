package dev.weir.testkit;

import dev.weir.connector.OrderedSource;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import java.util.Map;
import java.util.Optional;

/** Stands for a source in a pipeline that is written for a test, which then sends its elements by the source's name. */
public final class TestInput<T> implements OrderedSource<T, Integer> {
    private final DataType<T> type;

    private TestInput(DataType<T> type) {
        this.type = type;
    }

    public static <T> TestInput<T> of(Class<T> type) {
        return of(DataType.of(type));
    }

    public static <T> TestInput<T> of(DataType<T> type) {
        return new TestInput<>(type);
    }

    /** This input as a source that promises no order. A {@code Simulation} can give it several splits. */
    public Source<T, ?> unordered() {
        return new Unordered<>(this);
    }

    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.of(type);
    }

    @Override
    public DataType<Integer> positionType() {
        return DataType.INT;
    }

    @Override
    public SourceReader<T, Integer> open(Map<String, Integer> positions) {
        throw new WeirException("A TestInput has no elements of its own. Start its pipeline with a TestRunner.");
    }

    private record Unordered<T>(TestInput<T> input) implements Source<T, Integer> {
        @Override
        public Optional<DataType<T>> elementType() {
            return input.elementType();
        }

        @Override
        public DataType<Integer> positionType() {
            return input.positionType();
        }

        @Override
        public SourceReader<T, Integer> open(Map<String, Integer> positions) {
            return input.open(positions);
        }
    }
}
