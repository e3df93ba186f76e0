package dev.weir.benchmarks.host;

import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Records;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The numbers below {@code events}. Number n happens n microseconds after the start, whether or not the job keeps up, and
 * can be read once its packet is full.
 */
record PacedSource(long startNanos, long events) implements OrderedSource<Long, Long> {
    static final int EVENTS_A_SECOND = 1_000_000;

    private static final long NANOS_APART = 1_000_000_000 / EVENTS_A_SECOND;
    private static final int PACKET_EVENTS = 100;

    long nanosOf(long event) {
        return startNanos + event * NANOS_APART;
    }

    @Override
    public Optional<DataType<Long>> elementType() {
        return Optional.of(DataType.LONG);
    }

    @Override
    public DataType<Long> positionType() {
        return DataType.LONG;
    }

    @Override
    public SourceReader<Long, Long> open(Map<String, Long> positions) {
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return List.of("events");
            }

            @Override
            public SplitReader<Long, Long> open(String split, Optional<Long> position) {
                return new Reader();
            }
        };
    }

    private final class Reader implements SplitReader<Long, Long> {
        private long next;

        @Override
        public Optional<Chunk<Long, Long>> poll(int maxRecords) {
            long arrived = (System.nanoTime() - startNanos) / NANOS_APART / PACKET_EVENTS * PACKET_EVENTS;
            long from = next;
            next = Math.max(from, Math.min(from + maxRecords, Math.min(arrived, events)));
            return next == from ? Optional.empty() : Optional.of(new Numbers(from, next));
        }

        @Override
        public boolean hasEnded() {
            return next == events;
        }
    }

    private record Numbers(long from, Long end) implements Chunk<Long, Long> {
        @Override
        public void parse(Records<Long> out) {
            for (int index = 0; index < end - from; index++) {
                out.add(index, from + index);
            }
        }

        @Override
        public String place(int index) {
            return "event " + text(index);
        }

        @Override
        public String text(int index) {
            return Long.toString(from + index);
        }
    }
}
