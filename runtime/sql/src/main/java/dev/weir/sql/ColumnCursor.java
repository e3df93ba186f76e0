package dev.weir.sql;

import dev.weir.core.codec.ByteReader;
import dev.weir.store.LiveRows;
import java.util.List;

/** Moves across some rows' stored bytes, one SQL column at a time. */
final class ColumnCursor {
    private final List<StoredColumn> columns;
    private final LiveRows rows;
    private final int firstRow;
    private final ByteReader[] readers;
    /** The column at which the readers stand, once the last one asked for has been read. */
    private int next = -1;

    ColumnCursor(List<StoredColumn> columns, LiveRows rows, int firstRow, int count) {
        this.columns = columns;
        this.rows = rows;
        this.firstRow = firstRow;
        this.readers = new ByteReader[count];
    }

    /** A reader for each row, at its value of a column. The caller reads one value from each, and goes left to right. */
    ByteReader[] at(int column) {
        Layout.Part part = columns.get(column).part;
        if (next <= 0 || columns.get(next - 1).part != part) {
            start(part);
        }
        for (; next < column; next++) {
            columns.get(next).skip(readers);
        }
        next++;
        return readers;
    }

    private void start(Layout.Part part) {
        for (int row = 0; row < readers.length; row++) {
            readers[row] = part.reader(rows, firstRow + row);
        }
        next = 0;
        while (columns.get(next).part != part) {
            next++;
        }
    }
}
