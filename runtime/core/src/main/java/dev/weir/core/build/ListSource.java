package dev.weir.core.build;

import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Records;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The source behind {@link dev.weir.Pipeline#of}. Its position is the number of elements read. */
public final class ListSource<T> implements OrderedSource<T, Integer> {
    private static final String SPLIT = "list";

    private final String name;
    private final List<T> elements;

    ListSource(String name, List<? extends T> elements) {
        this.name = name;
        this.elements = new ArrayList<>(elements);
        if (this.elements.contains(null)) {
            throw new PipelineException(place(this.elements.indexOf(null)) + " is null, which a stream cannot hold.");
        }
    }

    public List<T> elements() {
        return List.copyOf(elements);
    }

    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.empty();
    }

    @Override
    public DataType<Integer> positionType() {
        return DataType.INT;
    }

    @Override
    public SourceReader<T, Integer> open(Map<String, Integer> positions) {
        int read = positions.getOrDefault(SPLIT, 0);
        if (read > elements.size()) {
            throw new WeirException("The list '" + name + "' has " + elements.size()
                    + " elements, but an earlier run read " + read + ". Pass the same list, or start fresh.");
        }
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return List.of(SPLIT);
            }

            @Override
            public SplitReader<T, Integer> open(String split, Optional<Integer> position) {
                return new Cursor(position.orElse(0));
            }
        };
    }

    private String place(int index) {
        return name + "[" + index + "]";
    }

    private final class Cursor implements SplitReader<T, Integer> {
        private int next;

        Cursor(int next) {
            this.next = next;
        }

        @Override
        public Optional<Chunk<T, Integer>> poll(int maxRecords) {
            int from = next;
            next += Math.min(maxRecords, elements.size() - from);
            return next == from ? Optional.empty() : Optional.of(new Range(from, next));
        }

        @Override
        public boolean hasEnded() {
            return next == elements.size();
        }
    }

    private final class Range implements Chunk<T, Integer> {
        private final int from;
        private final int to;

        Range(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public Integer end() {
            return to;
        }

        @Override
        public void parse(Records<T> out) {
            for (int index = from; index < to; index++) {
                out.add(index, elements.get(index));
            }
        }

        @Override
        public String place(int index) {
            return ListSource.this.place(index);
        }

        @Override
        public String text(int index) {
            return String.valueOf(elements.get(index));
        }
    }
}
