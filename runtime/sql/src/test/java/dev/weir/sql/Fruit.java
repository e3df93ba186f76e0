package dev.weir.sql;

import dev.weir.type.DataType;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** The counts of apple, orange, banana, orange, grape, orange, banana. */
final class Fruit {
    private Fruit() {}

    static MemoryTable<String, Long> counts() {
        return new MemoryTable<>("count_per_word", DataType.STRING, DataType.LONG, "count")
                .add("apple", 1L)
                .add("orange", 3L)
                .add("banana", 2L)
                .add("grape", 1L);
    }

    static String text(Frame frame, TextFormat format) {
        StringWriter out = new StringWriter();
        try {
            frame.print(out, format);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    static String csv(Frame frame) {
        return text(frame, TextFormat.CSV);
    }
}
