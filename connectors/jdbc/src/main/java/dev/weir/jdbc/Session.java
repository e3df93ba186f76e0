package dev.weir.jdbc;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.OutageException;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A connection that is made when it is needed, and anew after any failure. One thread at a time uses it. */
final class Session implements AutoCloseable {
    @FunctionalInterface
    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    @FunctionalInterface
    interface RowHandler {
        void accept(ResultSet row) throws SQLException;
    }

    final Dialect dialect;

    private final Database database;
    private final boolean writes;
    private @Nullable Connection connection;

    Session(Database database, boolean writes) {
        this.database = database;
        this.dialect = database.dialect();
        this.writes = writes;
    }

    /** Runs statements, and says of their failure whether it is an outage. */
    <T> T call(Work<T> work) throws IOException {
        try {
            if (connection == null) {
                connection = dialect.connect(database, writes);
            }
            return work.run();
        } catch (SQLException e) {
            close();
            if (dialect.isTemporary(e)) {
                throw new OutageException(database + ": " + describe(e), e);
            }
            throw new WeirException("The database " + database + " failed: " + describe(e), e);
        } catch (IOException | RuntimeException e) {
            close(); // and so roll back
            throw e;
        }
    }

    <T> T inTransaction(Work<T> work) throws IOException {
        return call(() -> {
            execute(dialect.begin());
            T result = work.run();
            execute("COMMIT");
            return result;
        });
    }

    /** The database's message, as one line that ends a sentence. */
    static String describe(SQLException failure) {
        String message = String.valueOf(failure.getMessage())
                .replaceAll("\\s*\\n\\s*", " ")
                .strip();
        return message.endsWith(".") ? message : message + ".";
    }

    Connection connection() {
        return requireNonNull(connection);
    }

    void execute(String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.execute();
        }
    }

    void query(String sql, RowHandler handler, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                handler.accept(rows);
            }
        }
    }

    /** Hands over the value's cells of each key that has a row, with the key's index. */
    void select(Mapping table, List<List<String>> keys, boolean locks, ObjIntConsumer<List<@Nullable String>> rows)
            throws SQLException {
        dialect.select(this, table, keys, locks ? dialect.locking() : "", row -> {
            List<@Nullable String> texts = new ArrayList<>(table.values().size());
            for (int index = 0; index < table.values().size(); index++) {
                Object cell = row.getObject(index + 2);
                texts.add(
                        cell instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Objects.toString(cell, null));
            }
            rows.accept(texts, row.getInt(1));
        });
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] parameters) throws SQLException {
        PreparedStatement statement = connection().prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }

    @Override
    public void close() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException alreadyBroken) {
            // All that matters was committed before, and the database undoes the rest.
        }
    }
}
