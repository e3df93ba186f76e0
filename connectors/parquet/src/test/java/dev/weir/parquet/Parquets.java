package dev.weir.parquet;

import dev.weir.connector.Chunk;
import dev.weir.connector.Delivery;
import dev.weir.connector.Marker;
import dev.weir.connector.Preparer;
import dev.weir.connector.Records;
import dev.weir.connector.SinkWriter;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.type.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Drives the source and the sink through their contracts, as an engine does. */
final class Parquets {
    private Parquets() {}

    static <T> Delivery delivery(Class<T> type, List<T> records) throws Exception {
        return delivery(ParquetSink.to(Path.of("unused")), type, records);
    }

    static <T> Delivery delivery(ParquetSink<T> sink, Class<T> type, List<T> records) throws Exception {
        Preparer<T> preparer = sink.preparer(DataType.of(type));
        for (T record : records) {
            preparer.add(record);
        }
        return new Delivery(new Marker(new UUID(0, 0), 1, 1), List.of(preparer.take()));
    }

    static <T> void write(Path folder, Class<T> type, List<T> records) throws Exception {
        try (SinkWriter writer = ParquetSink.to(folder).open(Optional.empty())) {
            writer.deliver(delivery(type, records));
        }
    }

    static <T> List<T> read(Path input, Class<T> type) throws IOException {
        Reading<T> reading = new Reading<>(ParquetSource.of(input, type));
        reading.run(Integer.MAX_VALUE, 1000);
        if (!reading.rejections.isEmpty()) {
            throw new IllegalStateException(reading.rejections.toString());
        }
        return reading.records;
    }

    static final class Reading<T> {
        record Rejection(String place, String text, String message) {}

        final List<T> records = new ArrayList<>();
        final List<Rejection> rejections = new ArrayList<>();
        private final Map<String, ParquetPosition> positions = new HashMap<>();
        private final ParquetSource<T> source;

        Reading(ParquetSource<T> source) {
            this.source = source;
        }

        /** Opens the source, reads at most so many chunks, and tells whether the input ended. */
        boolean run(int chunks, int chunkSize) throws IOException {
            int left = chunks;
            try (SourceReader<T, ParquetPosition> reader = source.open(Map.copyOf(positions))) {
                for (String name : reader.splits()) {
                    try (SplitReader<T, ParquetPosition> split =
                            reader.open(name, Optional.ofNullable(positions.get(name)))) {
                        for (var chunk = split.poll(chunkSize); chunk.isPresent(); chunk = split.poll(chunkSize)) {
                            positions.put(name, chunk.get().end());
                            take(chunk.get());
                            if (--left == 0) {
                                return false;
                            }
                        }
                    }
                }
            }
            return true;
        }

        private void take(Chunk<T, ParquetPosition> chunk) {
            chunk.parse(new Records<>() {
                @Override
                public void add(int index, T record) {
                    records.add(record);
                }

                @Override
                public void reject(int index, Exception cause) {
                    rejections.add(
                            new Rejection(chunk.place(index), chunk.text(index), String.valueOf(cause.getMessage())));
                }
            });
        }
    }
}
