package dev.weir.benchmarks.host;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A transaction for each increment. SQLite allows one writer, so the callers share one connection: a lock in the process
 * hands over faster than SQLite's busy handler, which sleeps.
 */
final class SqliteCounters implements Counters {
    private final Connection connection;
    private final PreparedStatement upsert;

    SqliteCounters(Path file) throws SQLException {
        connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?jdbc.get_generated_keys=false");
        try (Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA locking_mode = EXCLUSIVE");
            statement.execute("PRAGMA journal_mode = WAL");
            statement.execute("PRAGMA synchronous = FULL");
            statement.execute("CREATE TABLE counts (key INTEGER PRIMARY KEY, count INTEGER NOT NULL)");
        }
        upsert = connection.prepareStatement(
                "INSERT INTO counts VALUES (?, 1) ON CONFLICT (key) DO UPDATE SET count = count + 1");
    }

    @Override
    public synchronized void increment(long key) throws SQLException {
        upsert.setLong(1, key);
        upsert.executeUpdate();
    }

    @Override
    public synchronized long total() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet sum = statement.executeQuery("SELECT sum(count) FROM counts")) {
            sum.next();
            return sum.getLong(1);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
