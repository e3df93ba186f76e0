package dev.weir.files;

import dev.weir.connector.Chunk;
import dev.weir.connector.Records;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/** Drives a source through its contract, and keeps its positions from one run to the next as an engine does. */
final class Reading<T> {
    record Rejection(String place, String text, String message) {}

    final List<T> records = new ArrayList<>();
    final List<Rejection> rejections = new ArrayList<>();
    final Map<String, FilePosition> positions = new HashMap<>();
    private final FileSource<T> source;

    Reading(FileSource<T> source) {
        this.source = source;
    }

    static <T> Reading<T> all(FileSource<T> source) throws IOException {
        return new Reading<>(source).toEnd();
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    Reading<T> toEnd() throws IOException {
        run(Integer.MAX_VALUE, 1000);
        return this;
    }

    Reading<T> lines(int count) throws IOException {
        run(count, 1);
        return this;
    }

    /** Opens the source, reads at most so many chunks, and tells whether the input ended. */
    boolean run(int chunks, int chunkSize) throws IOException {
        int left = chunks;
        try (SourceReader<T, FilePosition> reader = source.open(Map.copyOf(positions))) {
            for (String name : reader.splits()) {
                try (SplitReader<T, FilePosition> split = reader.open(name, Optional.ofNullable(positions.get(name)))) {
                    for (var chunk = split.poll(chunkSize); chunk.isPresent(); chunk = split.poll(chunkSize)) {
                        positions.put(name, chunk.get().end());
                        take(chunk.get());
                        if (--left == 0) {
                            return false;
                        }
                    }
                    if (!split.hasEnded()) {
                        throw new AssertionError("An empty poll must end a file.");
                    }
                }
            }
        }
        return true;
    }

    void take(Chunk<T, FilePosition> chunk) {
        chunk.parse(new Records<>() {
            @Override
            public void add(int index, T record) {
                records.add(record);
            }

            @Override
            public void reject(int index, Exception cause) {
                rejections.add(new Rejection(chunk.place(index), chunk.text(index), cause.getMessage()));
            }
        });
        chunk.release();
    }
}
