package dev.weir.benchmarks.weir;

import dev.weir.Pipeline;
import dev.weir.benchmarks.trial.Feed;
import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.Readings.Reading;
import dev.weir.connector.Chunk;
import dev.weir.connector.OrderedSource;
import dev.weir.connector.Records;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The feed as one split. A position is an index, and a chunk is a range whose events are generated as it is parsed. */
record FeedSource<T>(DataType<T> type, Generator<T> generator) implements OrderedSource<T, Long> {
    static OrderedStream<Reading> readings(Pipeline p, Generator<Reading> generator) {
        return p.read("readings", new FeedSource<>(DataType.of(Reading.class), generator))
                .withTimestampMillis(Reading::time, Duration.ZERO);
    }

    @Override
    public Optional<DataType<T>> elementType() {
        return Optional.of(type);
    }

    @Override
    public DataType<Long> positionType() {
        return DataType.LONG;
    }

    @Override
    public SourceReader<T, Long> open(Map<String, Long> positions) {
        Feed feed = Rig.current().feed();
        return new SourceReader<>() {
            @Override
            public List<String> splits() {
                return List.of("feed");
            }

            @Override
            public SplitReader<T, Long> open(String split, Optional<Long> position) {
                feed.resumeAt(position.orElse(0L));
                return new Reader<>(feed, generator);
            }
        };
    }

    private record Reader<T>(Feed feed, Generator<T> generator) implements SplitReader<T, Long> {
        @Override
        public Optional<Chunk<T, Long>> poll(int maxRecords) {
            Feed.Range range = feed.claim(maxRecords);
            return range.isEmpty() ? Optional.empty() : Optional.of(new Events<>(range, generator));
        }

        @Override
        public boolean hasEnded() {
            return feed.hasEnded();
        }
    }

    private record Events<T>(Feed.Range range, Generator<T> generator) implements Chunk<T, Long> {
        @Override
        public Long end() {
            return range.to();
        }

        @Override
        public void parse(Records<T> out) {
            long first = range.from();
            int count = (int) (range.to() - first);
            for (int index = 0; index < count; index++) {
                out.add(index, generator.event(first + index));
            }
        }

        @Override
        public String place(int index) {
            return "event " + (range.from() + index);
        }

        @Override
        public String text(int index) {
            return String.valueOf(generator.event(range.from() + index));
        }
    }
}
