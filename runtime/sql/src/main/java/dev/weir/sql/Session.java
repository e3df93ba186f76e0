package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.store.StoredState;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * A locked-down DuckDB database that runs one query at a time. It holds nothing but views, and starting one takes tens of
 * milliseconds, so a few are kept for the next query, whatever tables that reads.
 */
final class Session {
    /** What one query may take. */
    record Room(long memoryBytes, boolean onDisk) {}

    static final String IN_UTC = "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'";

    private static final int MAX_IDLE = 4;
    private static final int MAX_STATEMENTS = 32;

    /** DuckDB needs this much to work through what it has put on disk. */
    private static final long MIN_MEMORY_BYTES = 128L << 20;

    private static final Deque<Session> IDLE = new ArrayDeque<>();

    private final Scratch scratch = new Scratch();
    private final Room room;
    private final Connection connection;
    private final boolean reusable;
    private final Map<String, String> views = new HashMap<>();
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final Set<String> readOnlyTexts = new HashSet<>();
    private volatile @Nullable Execution user;

    private Session(Room room, @Nullable Path writable) throws SQLException {
        this.room = room;
        connection = connect(room.memoryBytes(), room.onDisk() ? scratch.setting() : "");
        reusable = writable == null;
        ScanFunction.register(connection, () -> requireNonNull(user));
        if (writable != null) {
            run("SET allowed_paths = [" + SqlNames.literal(writable.toString()) + "]");
            // Only so can Parquet's row groups be bounded in bytes. On one thread, rows keep their order anyway.
            run("SET preserve_insertion_order = false");
        }
        run("SET enable_external_access = false; SET lock_configuration = true");
    }

    /** A database that can still reach files, and so must be given no user's SQL. */
    static Connection connect() throws SQLException {
        return connect(Math.max(256L << 20, StoredState.defaultMemoryBytes()), "");
    }

    private static Connection connect(long memoryBytes, String scratch) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("jdbc_stream_results", "true");
        // A query then runs on its caller's thread, which a scan can call back cheaply, and leaves the job the other
        // cores.
        settings.setProperty("threads", "1");
        // With threads for I/O, DuckDB 2.0 can deadlock as it drops a half-written Parquet file.
        settings.setProperty("async_threads", "0");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("memory_limit", Math.max(MIN_MEMORY_BYTES, memoryBytes) + "B");
        Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        UnpackedLibrary.unlink();
        try (Statement statement = connection.createStatement()) {
            statement.execute(IN_UTC + "; SET temp_directory = " + SqlNames.literal(scratch));
        }
        return connection;
    }

    /** @param writable the one file that it may reach, if any */
    static Session borrow(Execution user, Room room, @Nullable Path writable) throws SQLException {
        Session session;
        synchronized (IDLE) {
            session = writable == null ? IDLE.poll() : null;
        }
        if (session != null && !session.room.equals(room)) {
            session.close();
            session = null;
        }
        session = session == null ? new Session(room, writable) : session;
        session.user = user;
        return session;
    }

    void release(boolean sound) throws SQLException {
        user = null;
        synchronized (IDLE) {
            if (sound && reusable && IDLE.size() < MAX_IDLE) {
                IDLE.push(this);
                return;
            }
        }
        close();
    }

    private void close() throws SQLException {
        try (scratch) {
            connection.close();
        }
    }

    /** Makes these the only views, by name. */
    void show(Map<String, String> wanted) throws SQLException {
        if (views.equals(wanted)) {
            return;
        }
        forgetStatements();
        for (String name : List.copyOf(views.keySet())) {
            if (!Objects.equals(views.get(name), wanted.get(name))) {
                run("DROP VIEW " + SqlNames.identifier(name));
                views.remove(name);
            }
        }
        for (Map.Entry<String, String> view : wanted.entrySet()) {
            if (views.putIfAbsent(view.getKey(), view.getValue()) == null) {
                run("CREATE VIEW " + SqlNames.identifier(view.getKey()) + " AS " + view.getValue());
            }
        }
    }

    /** Must come before a user's text is prepared, since the driver then runs all its statements but the last. */
    void requireOneQuery(String text) throws SQLException {
        if (readOnlyTexts.contains(text)) {
            return;
        }
        PreparedStatement parser = prepare("SELECT j ->> 'error_type', j ->> 'error_message', j ->> 'position',"
                + " json_array_length(j, 'statements') FROM (SELECT json_serialize_sql(CAST(? AS VARCHAR)) AS j)");
        parser.setString(1, text);
        try (ResultSet parsed = parser.executeQuery()) {
            parsed.next();
            if ("parser".equals(parsed.getString(1))) {
                throw SqlErrors.syntax(text, parsed.getString(2), parsed.getString(3));
            }
            if (parsed.getInt(4) != 1) {
                throw new SQLException(
                        "Only one statement can be run, and it must be a query, such as SELECT, DESCRIBE or SHOW TABLES.");
            }
        }
        readOnlyTexts.add(text);
    }

    /** The statement stays the session's. */
    PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = statements.get(text);
        if (statement == null || statement.isClosed()) {
            if (statements.size() + readOnlyTexts.size() >= MAX_STATEMENTS) {
                forgetStatements();
            }
            statement = connection.prepareStatement(text);
            statements.put(text, statement);
        }
        return statement;
    }

    private void forgetStatements() throws SQLException {
        for (PreparedStatement statement : statements.values()) {
            statement.close();
        }
        statements.clear();
        readOnlyTexts.clear();
    }

    private void run(String text) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }
}
