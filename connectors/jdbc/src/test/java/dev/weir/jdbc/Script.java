package dev.weir.jdbc;

import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.OutageException;
import dev.weir.connector.Records;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A source of words, to which a test adds while the job runs. */
final class Script implements OrderedSource<String, Integer> {
    private final List<String> words = new CopyOnWriteArrayList<>();

    volatile boolean ended;
    final AtomicInteger outagesToCome = new AtomicInteger();

    Script add(String... more) {
        words.addAll(List.of(more));
        return this;
    }

    @Override
    public Optional<DataType<String>> elementType() {
        return Optional.of(DataType.STRING);
    }

    @Override
    public DataType<Integer> positionType() {
        return DataType.INT;
    }

    @Override
    public SourceReader<String, Integer> open(Map<String, Integer> positions) {
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return List.of("script");
            }

            @Override
            public SplitReader<String, Integer> open(String split, Optional<Integer> position) {
                return new Reader(position.orElse(0));
            }
        };
    }

    private final class Reader implements SplitReader<String, Integer> {
        private int next;

        Reader(int next) {
            this.next = next;
        }

        @Override
        public Optional<Chunk<String, Integer>> poll(int maxRecords) throws OutageException {
            if (outagesToCome.get() > 0) {
                outagesToCome.decrementAndGet();
                throw new OutageException("The script is away.");
            }
            int from = next;
            next = Math.min(words.size(), from + maxRecords);
            return from == next ? Optional.empty() : Optional.of(new Words(words, from, next));
        }

        @Override
        public boolean hasEnded() {
            return ended && next == words.size();
        }
    }

    private record Words(List<String> all, int from, Integer end) implements Chunk<String, Integer> {
        @Override
        public void parse(Records<String> out) {
            for (int index = from; index < end; index++) {
                out.add(index - from, all.get(index));
            }
        }

        @Override
        public String place(int index) {
            return "word " + (from + index + 1);
        }

        @Override
        public String text(int index) {
            return all.get(from + index);
        }
    }
}
