package dev.weir.benchmarks.weir;

import static java.util.Objects.requireNonNull;

import dev.weir.Parameters;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.util.Optional;

/** Meters the column {@code count} of rows. */
public final class RowSum implements Sink<Row> {
    private final SummingSink counts = new SummingSink();

    RowSum() {}

    /** For a spec that names it. */
    public RowSum(DataType<Row> type, Parameters parameters) {}

    @Override
    public String destination() {
        return counts.destination();
    }

    @Override
    public Preparer<Row> preparer(DataType<Row> type) {
        int column = ((RowType) type).indexOf("count");
        Preparer<Long> numbers = counts.preparer(DataType.LONG);
        return new Preparer<>() {
            @Override
            public void add(Row row) throws Exception {
                numbers.add((Long) requireNonNull(row.get(column)));
            }

            @Override
            public byte[] take() {
                return numbers.take();
            }
        };
    }

    @Override
    public SinkWriter open(Optional<SinkHistory> history) {
        return counts.open(history);
    }
}
