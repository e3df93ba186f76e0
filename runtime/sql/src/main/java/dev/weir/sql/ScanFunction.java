package dev.weir.sql;

import static java.util.stream.Collectors.joining;

import dev.weir.store.LiveRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.jspecify.annotations.Nullable;

/** The table function behind every view. It streams the columns that a query needs, in their wire form. */
final class ScanFunction implements DuckDBTableFunction<String, ScanFunction.Scan, Void> {
    private static final String NAME = "weir_scan";

    /** The query now running. A prepared statement outlives it, so binding depends on the call's text alone. */
    private final Supplier<Execution> current;

    private ScanFunction(Supplier<Execution> current) {
        this.current = current;
    }

    static void register(Connection connection, Supplier<Execution> current) throws SQLException {
        DuckDBFunctions.tableFunction()
                .withName(NAME)
                .withParameters(String.class, String.class)
                .withProjectionPushdown()
                .withFunction(new ScanFunction(current))
                .register(connection);
    }

    static String call(String table, List<StoredColumn> columns) {
        String types = columns.stream().map(StoredColumn::vectorType).collect(joining(","));
        return NAME + "(" + SqlNames.literal(table) + ", " + SqlNames.literal(types) + ")";
    }

    static String columnName(int index) {
        return "c" + index;
    }

    @Override
    public String bind(DuckDBTableFunctionBindInfo info) {
        String[] types = info.getParameter(1).getString().split(",", -1);
        for (int index = 0; index < types.length; index++) {
            info.addResultColumn(columnName(index), DuckDBColumnType.valueOf(types[index]));
        }
        return info.getParameter(0).getString();
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo info) {
        Execution execution = current.get();
        Source source = execution.source(info.getBindData());
        List<StoredColumn> columns = source.layout().columns();
        int[] vectors = new int[columns.size()];
        Arrays.fill(vectors, -1);
        for (int vector = 0; vector < info.getColumnCount(); vector++) {
            long column = info.getColumnIndex(vector);
            if (column >= 0 && column < vectors.length) {
                vectors[(int) column] = vector;
            }
        }
        info.setMaxThreads(1);
        return new Scan(execution, execution.reporting(source::scan), columns, vectors);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        Scan scan = info.getInitData();
        return scan.execution.reporting(() -> scan.fill(chunk));
    }

    static final class Scan {
        private final Execution execution;
        private final Iterator<LiveRows> batches;
        private final List<StoredColumn> columns;
        /** Each column's place in a chunk, or -1 if the query does not need it. */
        private final int[] vectors;

        private @Nullable LiveRows batch;
        private int nextRow;

        private Scan(Execution execution, Iterator<LiveRows> batches, List<StoredColumn> columns, int[] vectors) {
            this.execution = execution;
            this.batches = batches;
            this.columns = columns;
            this.vectors = vectors;
        }

        private int fill(DuckDBDataChunkWriter chunk) {
            while (batch == null || nextRow == batch.size()) {
                execution.requireNotCancelled();
                if (!batches.hasNext()) {
                    return 0;
                }
                batch = batches.next();
                nextRow = 0;
            }
            int count = (int) Math.min(chunk.capacity(), batch.size() - nextRow);
            ColumnCursor cursor = new ColumnCursor(columns, batch, nextRow, count);
            for (int column = 0; column < vectors.length; column++) {
                if (vectors[column] >= 0) {
                    columns.get(column).fill(chunk.vector(vectors[column]), cursor.at(column));
                }
            }
            nextRow += count;
            return count;
        }
    }
}
