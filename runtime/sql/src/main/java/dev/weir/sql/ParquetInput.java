package dev.weir.sql;

import dev.weir.error.WeirException;
import dev.weir.text.ColumnNames;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.duckdb.DuckDBConnection;

/**
 * Streams Parquet files as records, for {@code weir-parquet}. One thread at a time calls it and its cursors.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class ParquetInput<T> implements AutoCloseable {

    private final RecordType<T> type;
    private final DuckDBConnection database;

    public ParquetInput(RecordType<T> type) {
        this.type = type;
        try {
            this.database = Session.connect().unwrap(DuckDBConnection.class);
        } catch (SQLException e) {
            throw new WeirException("Cannot start DuckDB, which reads Parquet: " + e.getMessage(), e);
        }
    }

    /**
     * Opens a file after so many rows.
     *
     * @throws WeirException if it is not Parquet, or lacks a column that a field needs
     */
    public Cursor open(Path file, long skipped) throws IOException {
        try {
            Connection connection = database.duplicate(); // a connection streams one result at a time
            try {
                return new Cursor(file, connection, skipped);
            } catch (SQLException | IOException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    @Override
    public void close() throws IOException {
        close(database);
    }

    private static void close(Connection connection) throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private static WeirException unreadable(Path file, SQLException cause) {
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new WeirException("Cannot read " + file + " as Parquet: " + reason, cause);
    }

    /** The rows of one file, in order. */
    public final class Cursor implements AutoCloseable {
        private final Path file;
        private final Connection connection;
        private final RowScan scan;
        private final List<String> names = new ArrayList<>();
        private final CellFetch[] fetches = new CellFetch[type.fields().size()];
        private final RecordBinder<T> binder;
        private long left;

        private Cursor(Path file, Connection connection, long skipped) throws SQLException, IOException {
            this.file = file;
            this.connection = connection;
            String relation = TypedFiles.parquet(file);
            Statement statement = connection.createStatement();
            statement.execute(Session.IN_UTC);
            try (ResultSet count = statement.executeQuery("SELECT count(*) FROM " + relation)) {
                left = count.next() ? count.getLong(1) - skipped : 0;
            }
            String select = select(TypedFiles.describe(connection, relation));
            binder = new RecordBinder<>(type, names);
            scan = RowScan.of(
                    connection, select + " FROM " + relation + (skipped > 0 ? " OFFSET " + skipped : ""), fetches);
        }

        private String select(List<Column> columns) {
            List<String> given = columns.stream().map(Column::name).toList();
            List<String> wanted = type.fields().stream().map(Field::name).toList();
            StringJoiner select = new StringJoiner(", ", "SELECT ", "");
            for (int index = 0; index < fetches.length; index++) {
                Field field = type.fields().get(index);
                List<Integer> places = ColumnNames.placesOf(field.name(), wanted, given);
                if (places.size() > 1 || (places.isEmpty() && !Shapes.mayBeAbsent(field.type()))) {
                    throw new WeirException("The input " + file + " has " + (places.isEmpty() ? "no" : "more than one")
                            + " column for the field '" + field.name() + "'. Its columns are "
                            + String.join(", ", given)
                            + ". Rename the field, or declare it as Optional or @Nullable.");
                }
                Column column = places.isEmpty() ? new Column(field.name(), "BOOLEAN") : columns.get(places.get(0));
                names.add(column.name());
                fetches[index] = new CellFetch(SqlType.parse(column.type()));
                select.add(fetches[index].expression(
                        places.isEmpty() ? "CAST(NULL AS BOOLEAN)" : "#" + (places.get(0) + 1)));
            }
            return select.toString();
        }

        /** The next rows, of which there are none only at the end. */
        public RowBatch<T> fetch(int maxRows) {
            try {
                RowScan.Fetched rows = hasEnded() ? RowScan.Fetched.NONE : scan.next((int) Math.min(maxRows, left));
                if (rows.size() == 0 && !hasEnded()) { // the driver may end a result early in place of reporting damage
                    throw new SQLException("It is damaged: " + left + " of its rows cannot be read.");
                }
                left -= rows.size();
                return new RowBatch<>(binder, rows);
            } catch (SQLException e) {
                throw unreadable(file, e);
            }
        }

        public boolean hasEnded() {
            return left <= 0;
        }

        @Override
        public void close() throws IOException {
            ParquetInput.close(connection);
        }
    }
}
