package dev.weir.sql;

import dev.weir.error.WeirException;

/**
 * Rows that a {@link ParquetInput} has fetched, and of which any thread may make records.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class RowBatch<T> {
    private final RecordBinder<T> binder;
    private final RowScan.Fetched rows;

    RowBatch(RecordBinder<T> binder, RowScan.Fetched rows) {
        this.binder = binder;
        this.rows = rows;
    }

    public int size() {
        return rows.size();
    }

    /** About how much memory it takes. */
    public long bytes() {
        return rows.bytes();
    }

    /** @throws WeirException naming the column whose value does not fit its field */
    public T record(int row) {
        return binder.bind(rows.row().apply(row));
    }

    /** The row as JSON, under the fields' names. */
    public String text(int row) {
        return binder.text(rows.row().apply(row));
    }
}
