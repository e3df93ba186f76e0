package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.host.Snapshot;
import dev.weir.store.LiveRows;
import dev.weir.store.StoredSnapshot;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tables as of one instant, for SQL to read. Any thread may call it.
 *
 * <pre>{@code
 * try (StateTables tables = StateTables.read(Path.of(".weir/word-count"))) {
 *   Frame top = tables.sql("select * from count_per_word order by count desc limit ?", 3);
 * }
 * }</pre>
 */
public final class StateTables implements AutoCloseable {
    /** Up to so many, all views stay from one query to the next. Beyond, a millisecond to make each would add up. */
    private static final int FEW_TABLES = 32;

    /** The ways in which a query can reach tables that it does not name. It errs on the side of yes. */
    private static final Pattern CATALOG = Pattern.compile(
            "\\b(show|describe|query|information_schema|duckdb_|sqlite_|pg_|pragma_)", Pattern.CASE_INSENSITIVE);

    private final Map<String, Source> sources = new TreeMap<>();
    private final Set<Execution> running = ConcurrentHashMap.newKeySet();
    private final Runnable release;
    private volatile Session.Room room;
    private volatile @Nullable String whyClosed;

    private StateTables(StoredState state, Runnable release) {
        this(state.tables(), state::scan, state.memoryBytes() - state.scanBytes(), release);
    }

    private StateTables(
            List<Table> tables, Function<String, Iterator<LiveRows>> scan, long queryBytes, Runnable release) {
        this.room = new Session.Room(queryBytes, true);
        this.release = release;
        SqlNames names = new SqlNames();
        tables.stream()
                .sorted(Comparator.comparing(EngineTables::isHidden).thenComparing(Table::name))
                .map(table -> new Source(names.claim(table.name()), table, tables, () -> scan.apply(table.name())))
                .forEach(source -> sources.put(source.name(), source));
    }

    /**
     * Starts to load DuckDB, for a program that has other things to do before its first query.
     *
     * @hidden
     */
    @SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a method
    public static void loadInBackground() {
        UnpackedLibrary.loadInBackground();
    }

    /** The last commit of a state folder, whose job may be stopped, crashed or running. */
    public static StateTables read(Path folder) {
        return read(folder, StoredState.defaultMemoryBytes());
    }

    /** The same, for queries that each take about so much memory. A sort, grouping or join that needs more goes to disk. */
    public static StateTables read(Path folder, long memoryBytes) {
        StoredState state = StoredState.read(folder).within(memoryBytes);
        return new StateTables(state, state::close);
    }

    /** The tables of a commit that the caller keeps open, and closes. */
    public static StateTables of(StoredState state) {
        return new StateTables(state, () -> {});
    }

    /** The tables of a job's snapshot, for queries within the job's memory. Closing them closes the snapshot. */
    public static StateTables of(Snapshot snapshot) {
        return new StateTables(((StoredSnapshot) snapshot).stored(), snapshot::close);
    }

    /** Tables whose rows a function gives, by a table's name, as often as it is asked. */
    public static StateTables of(List<Table> tables, Function<String, Iterator<LiveRows>> scan) {
        return new StateTables(tables, scan, StoredState.defaultMemoryBytes(), () -> {});
    }

    /** The rows that these tables hold now. */
    public static StateTables of(MemoryTable<?, ?>... tables) {
        Map<String, List<LiveRows>> rows = new HashMap<>();
        for (MemoryTable<?, ?> table : tables) {
            if (rows.put(table.table().name(), table.rows()) != null) {
                throw new WeirException(
                        "Two tables are named " + table.table().name() + ". Give each a name of its own.");
            }
        }
        List<Table> declared = Arrays.stream(tables).map(MemoryTable::table).toList();
        return of(declared, name -> requireNonNull(rows.get(name)).iterator());
    }

    /** The tables' names in SQL, sorted. Those that only keep up another are left out, though a query may name them. */
    public List<String> names() {
        return sources.values().stream()
                .filter(Source::isListed)
                .map(Source::name)
                .toList();
    }

    /** All of one state, by the name that the pipeline gave it. */
    public Frame frame(String state) {
        String name = sources.values().stream()
                .filter(source -> source.storedName().equals(state))
                .findFirst()
                .orElseGet(() -> source(state))
                .name();
        return Frame.ofTable(this, name);
    }

    /**
     * The result of one read-only statement, with a value for each {@code ?} in it. A further query on that frame knows
     * it as {@code result}.
     *
     * @throws QueryException if the statement is wrong or is not a query
     */
    public Frame sql(String query, @Nullable Object... parameters) {
        return Frame.ofQuery(this, "result", Query.of(query, parameters));
    }

    /** Gives each later query so much memory and no disk. A sort, grouping or join that needs more then fails. */
    public void confine(long memoryBytes) {
        room = new Session.Room(memoryBytes, false);
    }

    /** Makes the queries that are running now, and their open cursors, fail with a {@link QueryException}. */
    public void cancel() {
        running.forEach(Execution::cancel);
    }

    /** Ends all their frames and cursors. To stop a query on another thread, {@link #cancel} it and let it fail first. */
    @Override
    public void close() {
        close("These tables are closed. Read a frame before you close it or its tables.");
    }

    /** @param why what a later query is told */
    void close(String why) {
        whyClosed = why;
        cancel();
        running.forEach(Execution::close);
        release.run();
    }

    Execution execute(Query query) {
        requireOpen();
        Execution execution = new Execution(this, query);
        running.add(execution);
        return execution;
    }

    void requireOpen() {
        String why = whyClosed;
        if (why != null) {
            throw new QueryException(why, null);
        }
    }

    /** What DuckDB may take for one query. */
    Session.Room room() {
        return room;
    }

    void forget(Execution execution) {
        running.remove(execution);
    }

    /** The definitions of the views that a query needs, by name. Those that it names are fitted to their rows first. */
    Map<String, String> viewsFor(String query, Execution execution) {
        boolean showsAll =
                sources.size() <= FEW_TABLES || CATALOG.matcher(query).find();
        Map<String, String> views = new LinkedHashMap<>();
        for (Source source : sources.values()) {
            boolean isNamed = source.appearsIn(query);
            if (isNamed) {
                source.fitLayout(execution);
            }
            if (isNamed || (showsAll && source.isListed())) {
                views.put(source.name(), source.layout().view(source.name()));
            }
        }
        return views;
    }

    Source source(String name) {
        Source source = sources.get(name);
        if (source == null) {
            throw SqlErrors.explain(new SQLException("There is no table " + name + "."), 0, names());
        }
        return source;
    }
}
