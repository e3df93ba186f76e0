package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One use of a query, from borrowing a session to giving it back. Only {@link #cancel} is for other threads. */
final class Execution implements AutoCloseable {
    /** Work that DuckDB may refuse. */
    interface Step<T> {
        T run() throws SQLException;
    }

    private final StateTables tables;
    private final Query query;

    private @Nullable Session session;
    private @Nullable PreparedStatement statement;
    private @Nullable ResultSet results;
    private long linesBefore;
    private boolean sound = true;
    private volatile boolean cancelled;

    /** What went wrong in a scan, which DuckDB would pass on only as text. */
    private volatile @Nullable RuntimeException scanFailure;

    Execution(StateTables tables, Query query) {
        this.tables = tables;
        this.query = query;
        linesBefore = SqlErrors.lineBreaks(query.prefix());
    }

    /** Checks the query and finds its columns, without running it. */
    List<Column> describe() {
        return attempt(() -> {
            open(null).requireOneQuery(query.own());
            ResultSetMetaData result = prepare(query.text()).getMetaData();
            if (!query.parameters().isEmpty()) {
                // The columns' types may depend on the parameters' values.
                results = prepare("SELECT * FROM " + query.bracketed() + " LIMIT 0")
                        .executeQuery();
                result = results.getMetaData();
            }
            SqlNames names = new SqlNames();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= result.getColumnCount(); i++) {
                columns.add(new Column(names.claim(result.getColumnLabel(i)), result.getColumnTypeName(i)));
            }
            return List.copyOf(columns);
        });
    }

    /** Runs a text that was built around the query. The results are closed with this execution. */
    ResultSet read(String text) {
        return attempt(() -> {
            open(null);
            results = stream(prepare(text));
            return results;
        });
    }

    /** The driver loses the cause if a streaming query fails before its first rows. Run into a table, it fails again. */
    private ResultSet stream(PreparedStatement prepared) throws SQLException {
        try {
            return prepared.executeQuery();
        } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).endsWith("Invalid result set") && scanFailure == null) {
                linesBefore++;
                prepare("CREATE TEMP TABLE weir_rerun AS FROM\n" + query.bracketed())
                        .execute();
            }
            throw e;
        }
    }

    void writeParquet(String text, Path file) {
        attempt(() -> {
            open(file);
            String target = SqlNames.literal(file.toString());
            return prepare("COPY (" + text + ") TO " + target
                            + " (FORMAT parquet, ROW_GROUP_SIZE_BYTES '16MiB', USE_TMP_FILE false)")
                    .execute();
        });
    }

    /** A failure ends the execution. */
    <T> T attempt(Step<T> step) {
        try {
            T result = step.run();
            requireNotCancelled();
            return result;
        } catch (SQLException e) {
            abandon();
            requireNotCancelled();
            throw scanFailure != null ? scanFailure : explain(e);
        } catch (RuntimeException e) {
            abandon();
            throw e;
        }
    }

    private QueryException explain(SQLException failure) {
        return SqlErrors.isOutOfMemory(failure)
                ? SqlErrors.outOfMemory(failure, tables.room())
                : SqlErrors.explain(failure, linesBefore, tables.names());
    }

    /** Runs part of a scan, which DuckDB calls. */
    <T> T reporting(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            scanFailure = e;
            throw e;
        }
    }

    Source source(String name) {
        return reporting(() -> {
            Source source = tables.source(name);
            if (!source.isFitted()) {
                throw new QueryException("Write the name of the table " + name + " in the query itself.", null);
            }
            return source;
        });
    }

    void requireNotCancelled() {
        if (cancelled) {
            tables.requireOpen();
            throw new QueryException("The query was cancelled.", null);
        }
    }

    synchronized void cancel() {
        cancelled = true;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException alreadyOver) {
            // The flag stops whatever is left.
        }
    }

    @Override
    public synchronized void close() {
        tables.forget(this);
        Session borrowed = session;
        session = null;
        statement = null;
        try {
            if (borrowed != null) {
                if (results != null) {
                    results.close();
                }
                borrowed.release(sound && !cancelled);
            }
        } catch (SQLException e) {
            throw new WeirException("Cannot close a query: " + e.getMessage(), e);
        }
    }

    private void abandon() {
        sound = false;
        close();
    }

    private Session open(@Nullable Path writable) throws SQLException {
        Map<String, String> views = tables.viewsFor(query.text(), this);
        session = Session.borrow(this, tables.room(), writable);
        session.show(views);
        return session;
    }

    private PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement prepared = requireNonNull(session).prepare(text);
        int wanted = prepared.getParameterMetaData().getParameterCount();
        if (wanted != query.parameters().size()) {
            throw new SQLException("The query takes " + wanted + " parameters, but got "
                    + query.parameters().size() + ". Write a ? for each.");
        }
        for (int i = 0; i < wanted; i++) {
            prepared.setObject(i + 1, parameter(query.parameters().get(i)));
        }
        synchronized (this) {
            requireNotCancelled();
            statement = prepared;
        }
        return prepared;
    }

    private static @Nullable Object parameter(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }
}
