package dev.weir.jdbc;

import dev.weir.json.Json;
import dev.weir.type.DataType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** SQLite. It stores any value in any column, but converts some on the way, by the column's <em>affinity</em>. */
final class Sqlite implements Dialect {
    private static final Duration LOCK_WAIT = Duration.ofSeconds(2);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(5);

    /** With a write-ahead log, other clients can read while a commit is written. The page cache may grow to 32 MiB. */
    private static final Map<String, String> WRITING = Map.of(
            "busy_timeout",
            "" + LOCK_WAIT.toMillis(),
            "journal_mode",
            "WAL",
            "synchronous",
            "FULL",
            "cache_size",
            "-32768");

    private static final Map<String, String> READING = Map.of(
            "busy_timeout", "" + LOCK_WAIT.toMillis(), "open_mode", String.valueOf(SQLiteOpenMode.READONLY.flag));

    private static final Json<List<List<String>>> KEYS = Json.of(DataType.listOf(DataType.listOf(DataType.STRING)));

    private static final String COLUMNS = """
            SELECT c.name, c.type, c.pk > 0,
                   NOT EXISTS(SELECT 1 FROM pragma_index_list(?1) i, pragma_index_xinfo(i.name) x
                              WHERE i.origin = 'pk' AND x.key AND x.name = c.name AND upper(x.coll) <> 'BINARY')
            FROM pragma_table_xinfo(?1) c""";

    /** SQLite does not wait for the lock under which it begins a write-ahead log, and a job's workers all start at once. */
    @Override
    public Connection connect(Database database, boolean writes) throws SQLException {
        long deadline = System.nanoTime() + LOCK_WAIT.toNanos();
        while (true) {
            try {
                return new JDBC().connect(database.address(), database.propertiesOver(writes ? WRITING : READING));
            } catch (SQLException failure) {
                if (!isOneOf(failure, SQLiteErrorCode.SQLITE_BUSY) || System.nanoTime() - deadline >= 0) {
                    throw failure;
                }
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    @Override
    public String creating(String definition) {
        return "CREATE TABLE IF NOT EXISTS " + definition;
    }

    @Override
    public String begin() {
        return "BEGIN IMMEDIATE";
    }

    @Override
    public String locking() {
        return ""; // the transaction holds the whole database
    }

    @Override
    public boolean isTemporary(SQLException failure) {
        return isOneOf(
                failure, SQLiteErrorCode.SQLITE_BUSY, SQLiteErrorCode.SQLITE_LOCKED, SQLiteErrorCode.SQLITE_FULL);
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        return isOneOf(
                failure,
                SQLiteErrorCode.SQLITE_CONSTRAINT,
                SQLiteErrorCode.SQLITE_MISMATCH,
                SQLiteErrorCode.SQLITE_TOOBIG);
    }

    private static boolean isOneOf(SQLException failure, SQLiteErrorCode... codes) {
        return Stream.of(codes).anyMatch(code -> code.code == (failure.getErrorCode() & 0xFF));
    }

    @Override
    public List<Column> columnsOf(Session session, String table) throws SQLException {
        List<Column> columns = new ArrayList<>();
        session.query(
                COLUMNS,
                row -> columns.add(new Column(
                        row.getString(1),
                        row.getString(2),
                        affinityOf(row.getString(2)),
                        -1,
                        List.of(),
                        row.getBoolean(3),
                        row.getBoolean(4))),
                table);
        return columns;
    }

    /** SQLite's own rules, in its order. */
    private static String affinityOf(String declared) {
        String type = declared.toUpperCase(Locale.ROOT);
        if (type.contains("INT")) {
            return "INTEGER";
        } else if (type.contains("CHAR") || type.contains("CLOB") || type.contains("TEXT")) {
            return "TEXT";
        } else if (type.contains("BLOB") || type.isEmpty()) {
            return "BLOB";
        }
        return type.contains("REAL") || type.contains("FLOA") || type.contains("DOUB") ? "REAL" : "NUMERIC";
    }

    @Override
    public String typeFor(Kind kind) {
        return switch (kind) {
            case BOOLEAN, INTEGER -> "INTEGER";
            case FLOAT, DOUBLE -> "REAL";
            case BYTES -> "BLOB";
            default -> "TEXT";
        };
    }

    @Override
    public Optional<Limit> limitOf(Cell cell, Column column) {
        if (cell.kind == Kind.UNSIGNED) {
            return unsignedLimitOf(column);
        }
        // A numeric column would turn the text 007 into 7, and round a decimal. Other kinds' text is no number.
        boolean survivesNumeric = cell.kind != Kind.TEXT && cell.kind != Kind.DECIMAL;
        boolean suits = column.type().equals(typeFor(cell.kind))
                || column.declared().isEmpty()
                || (column.type().equals("NUMERIC") && survivesNumeric);
        if (!suits) {
            return Optional.empty();
        }
        return Optional.of(
                switch (cell.kind) {
                    case FLOAT, DOUBLE ->
                        Limit.unless(part -> !Double.isNaN(((Number) part).doubleValue()), "would become NULL");
                    case DECIMAL -> Limit.ANY_DECIMAL;
                    case TEXT -> Limit.text(cell, Integer.MAX_VALUE);
                    default -> Limit.NONE;
                });
    }

    /** SQLite's integers are signed, and it rounds a greater one to a real. Only text holds the whole range. */
    private static Optional<Limit> unsignedLimitOf(Column column) {
        return switch (column.type()) {
            case "TEXT" -> Optional.of(Limit.NONE);
            case "INTEGER", "NUMERIC" -> Optional.of(Limit.range(Kind.UNSIGNED, Long.MAX_VALUE));
            default -> Optional.empty();
        };
    }

    @Override
    public Optional<String> retyping(String table, String column, Kind kind) {
        return Optional.empty();
    }

    @Override
    public Optional<String> rekeying(Session session, String table, String columns) {
        return Optional.empty();
    }

    @Override
    public void select(Session session, Mapping table, List<List<String>> keys, String suffix, Session.RowHandler rows)
            throws SQLException {
        String cells = Sql.each(table.values(), "", (tie, index) -> ", t." + tie.quoted());
        String sameKey = Sql.each(
                table.keys(),
                " AND ",
                (tie, index) -> "t." + tie.quoted() + " = " + typed(tie.cell().kind, "(u.value ->> " + index + ")"));
        // CROSS JOIN has it go through the keys, and not through the table.
        session.query(
                "SELECT u.key" + cells + " FROM json_each(?) u CROSS JOIN " + table.quoted() + " t ON " + sameKey
                        + suffix,
                rows,
                KEYS.write(keys));
    }

    private static String typed(Kind kind, String text) {
        return switch (kind) {
            case BOOLEAN, INTEGER -> "(" + text + " + 0)";
            case BYTES -> "unhex(" + text + ")";
            default -> text;
        };
    }

    @Override
    public void write(Session session, Mapping table, Write write, List<Edit> edits) throws SQLException {
        execute(session, table, write, edits, List.of());
    }

    @Override
    public boolean writeUnchanged(Session session, Mapping table, Write write, List<Edit> edits) throws SQLException {
        // The primary key guards an INSERT.
        int[] rowsWritten = execute(session, table, write, edits, write == Write.INSERT ? List.of() : table.values());
        return IntStream.of(rowsWritten).allMatch(rows -> rows == 1);
    }

    /** @param guards the columns that must hold what the edit saw in them: none, or all the value's */
    private static int[] execute(
            Session session, Mapping table, Write write, List<Edit> edits, List<Mapping.Tie> guards)
            throws SQLException {
        List<Mapping.Tie> ties = write == Write.DELETE ? table.keys() : table.all();
        String sql = statementOf(table, write)
                + Sql.each(
                        guards,
                        "",
                        (tie, index) ->
                                " AND " + tie.quoted() + " IS ?" + (ties.size() + index + 1) + " COLLATE BINARY");
        try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
            for (Edit edit : edits) {
                for (int index = 0; index < ties.size(); index++) {
                    statement.setObject(index + 1, stored(ties.get(index), edit.cell(index)));
                }
                for (int index = 0; index < guards.size(); index++) {
                    statement.setObject(
                            ties.size() + index + 1,
                            stored(
                                    guards.get(index),
                                    edit.before().orElseThrow().get(index)));
                }
                statement.addBatch();
            }
            return statement.executeBatch();
        }
    }

    /** OR ABORT overrides a table's own rule, which might drop a row silently or end the transaction. */
    private static String statementOf(Mapping table, Write write) {
        String sameKey =
                " WHERE " + Sql.each(table.keys(), " AND ", (tie, index) -> tie.quoted() + " = ?" + (index + 1));
        String insert = "INSERT OR ABORT INTO " + table.quoted() + " (" + Sql.names(table.all()) + ") VALUES ("
                + Sql.each(table.all(), ", ", (tie, index) -> "?") + ")";
        return switch (write) {
            case INSERT -> insert;
            case UPSERT -> insert + Sql.orUpdate(table);
            case DELETE -> "DELETE FROM " + table.quoted() + sameKey;
            case UPDATE ->
                "UPDATE OR ABORT " + table.quoted() + " SET "
                        + Sql.each(
                                table.values(),
                                ", ",
                                (tie, index) ->
                                        tie.quoted() + " = ?" + (table.keys().size() + index + 1))
                        + sameKey;
        };
    }

    private static @Nullable Object stored(Mapping.Tie tie, @Nullable String text) {
        if (text == null) {
            return null;
        }
        return switch (tie.cell().kind) {
            case BOOLEAN, INTEGER -> Long.valueOf(text);
            case FLOAT, DOUBLE -> Double.valueOf(text);
            case BYTES -> HexFormat.of().parseHex(text);
            default -> text;
        };
    }
}
