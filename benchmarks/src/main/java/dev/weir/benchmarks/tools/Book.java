package dev.weir.benchmarks.tools;

import static java.util.Objects.requireNonNull;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.csv.CsvOptions;
import dev.weir.files.FileSink;
import dev.weir.files.FileSource;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.MapState;
import dev.weir.state.ValueState;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.util.List;
import java.util.Optional;

/**
 * Keeps each account's entries and its latest one, and passes them on. With {@code closed=true} it refuses them all. The
 * command compiles this file, so it uses nothing else of the benchmarks.
 */
public final class Book implements Dataflow {
    static final String ENTRIES = "book_entries";
    static final String LATEST = "book_latest";

    record Basket(Optional<String> label, List<Item> items) {}

    record Item(String name, List<Long> sizes) {}

    /** The fields of an entry beside its usual four, and the length of the pipeline. */
    enum Shape {
        PLAIN(0, DataType.LONG, 1),
        WIDE(196, DataType.LONG, 1),
        NESTED(1, DataType.of(Basket.class), 1),
        DEEP(0, DataType.LONG, 150);

        final int steps;

        @SuppressWarnings("ImmutableEnumChecker") // it is immutable
        final RowType type;

        Shape(int extraFields, DataType<?> extraType, int steps) {
            RowType.Builder entry = RowType.builder()
                    .field("id", DataType.LONG)
                    .field("account", DataType.STRING)
                    .field("amount", DataType.DECIMAL)
                    .field("booked", DataType.INSTANT);
            for (int field = 0; field < extraFields; field++) {
                entry.field("field_" + field, extraType);
            }
            this.type = entry.build();
            this.steps = steps;
        }
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        Shape shape = Shape.valueOf(params.string("shape"));
        OrderedStream<Row> entries =
                p.read("entries", FileSource.records(params.path("input"), shape.type, CsvOptions.from(params)));
        keep(entries, shape, params.has("closed")).writeTo("kept", FileSink.records(params.path("output")));
    }

    static KeyedStream<String, Row> keep(OrderedStream<Row> entries, Shape shape, boolean closed) {
        KeyedStream<String, Row> kept = entries.keyBy(entry -> String.valueOf(entry.get(1)), DataType.STRING);
        for (int step = 0; step < shape.steps; step++) {
            kept = kept.process(step == 0 ? "book" : "copy_" + step, () -> new Keeper(shape.type, closed))
                    .as(shape.type);
        }
        return kept;
    }

    private static final class Keeper extends StatefulFunction<String, Row, Row> {
        private final ValueState<Row> latest;
        private final MapState<Long, Row> entries;
        private final boolean closed;

        Keeper(RowType type, boolean closed) {
            this.latest = value("latest", type);
            this.entries = map("entries", DataType.LONG, type);
            this.closed = closed;
        }

        @Override
        protected void onEvent(String account, Row entry, Output<Row> out) {
            if (closed) {
                throw new IllegalStateException("The book is closed.");
            }
            latest.set(entry);
            entries.put((Long) requireNonNull(entry.get(0)), entry);
            out.emit(entry);
        }
    }
}
