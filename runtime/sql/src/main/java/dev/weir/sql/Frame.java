package dev.weir.sql;

import dev.weir.error.WeirException;
import dev.weir.host.Snapshot;
import dev.weir.type.DataType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A whole state at one instant, or the result of a query on it. It never changes, and any thread may call it.
 *
 * <p>A frame holds no rows: each read streams them from its {@link StateTables}, which must still be open.
 */
public final class Frame implements AutoCloseable {
    private final StateTables tables;
    private final String name;
    private final Query query;
    private final boolean isTable;
    private volatile @Nullable List<Column> columns;

    private Frame(StateTables tables, String name, Query query, boolean isTable) {
        this.tables = tables;
        this.name = name;
        this.query = query;
        this.isTable = isTable;
    }

    /** A state as of the last commit in a folder, whose job may be stopped, crashed or running. */
    public static Frame read(Path folder, String state) {
        return owning(StateTables.read(folder), state);
    }

    /** A state of a job's snapshot. Closing the frame closes the snapshot. */
    public static Frame of(Snapshot snapshot, String state) {
        return owning(StateTables.of(snapshot), state);
    }

    /** The rows that a table holds now. */
    public static Frame of(MemoryTable<?, ?> rows) {
        return owning(StateTables.of(rows), rows.table().name());
    }

    static Frame ofTable(StateTables tables, String name) {
        return new Frame(tables, name, Query.of("SELECT * FROM " + SqlNames.identifier(name), new Object[0]), true);
    }

    static Frame ofQuery(StateTables tables, String name, Query query) {
        Frame frame = new Frame(tables, name, query, false);
        frame.columns = frame.describe();
        return frame;
    }

    private static Frame owning(StateTables tables, String state) {
        try {
            return tables.frame(state);
        } catch (QueryException e) {
            tables.close();
            throw e;
        }
    }

    /** What {@link #sql} knows this frame by: the name of the state that it came from. */
    public String name() {
        return name;
    }

    /**
     * The result of one read-only statement, with a value for each {@code ?} in it. In it, {@link #name} stands for this
     * frame, and every other state of the same instant goes by its own name.
     *
     * @throws QueryException if the statement is wrong or is not a query
     */
    public Frame sql(String text, @Nullable Object... parameters) {
        return ofQuery(tables, name, isTable ? Query.of(text, parameters) : query.then(name, text, parameters));
    }

    public List<Column> columns() {
        List<Column> known = columns;
        if (known == null) {
            known = describe();
            columns = known;
        }
        return known;
    }

    /** The column {@code _key}. */
    public Column key() {
        return col(Layout.KEY);
    }

    /** @throws WeirException if there is no such column */
    public Column col(String column) {
        return columns().get(Column.indexIn(columns(), column));
    }

    /** Runs the query. The cursor closes itself after the last row; close it if you stop sooner. */
    public Rows rows() {
        String text = retyped(Frame::forDriver);
        return new Rows(execute(), text, columns());
    }

    /** All rows as records, as {@link Rows#as} makes them. */
    public <T> List<T> toList(Class<T> record) {
        DataType<T> type = DataType.of(record);
        List<T> all = new ArrayList<>();
        try (Rows rows = rows()) {
            while (rows.next()) {
                all.add(rows.as(type));
            }
        }
        return Collections.unmodifiableList(all);
    }

    /** Writes all rows as text. The writer is flushed, and stays open. */
    public void print(Writer out, TextFormat format) throws IOException {
        print(out, format, Long.MAX_VALUE);
    }

    /** The same for the first {@code maxRows} rows. Returns whether those were all. */
    public boolean print(Writer out, TextFormat format, long maxRows) throws IOException {
        try (Rows rows = rows()) {
            rows.endAfter(maxRows);
            format.print(rows, out);
            return !rows.wasCut();
        } finally {
            out.flush();
        }
    }

    /**
     * Writes all rows to a new file, which appears only once it is whole.
     *
     * @throws WeirException if the file exists or cannot be written
     */
    public void write(Path file, FileFormat format) {
        Export.write(this, file, format, false);
    }

    /** Like {@link #write}, but a file of that name gives way once the new one is whole. */
    public void overwrite(Path file, FileFormat format) {
        Export.write(this, file, format, true);
    }

    /** Closes its {@link StateTables}, and so every frame of them. */
    @Override
    public void close() {
        tables.close();
    }

    Execution execute() {
        return tables.execute(query);
    }

    /** The query's text, with some scalar types cast to others wherever they occur. */
    String retyped(UnaryOperator<String> scalars) {
        return columns().stream()
                        .allMatch(column -> SqlType.parse(column.type()).keeps(scalars))
                ? query.text()
                : selecting(scalars);
    }

    /** The same, in a form that gives the columns this frame's names and can be a subquery. */
    String selecting(UnaryOperator<String> scalars) {
        return selecting(columns(), query.bracketed(), scalars);
    }

    /** The driver would move a timestamp without a zone that falls in a gap of the JVM's zone. */
    static String forDriver(String type) {
        return SqlType.isLocalTimestamp(type) ? "VARCHAR" : type;
    }

    static String selecting(List<Column> columns, String relation, UnaryOperator<String> scalars) {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + relation);
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            SqlType type = SqlType.parse(column.type());
            String value = "#" + (index + 1);
            select.add((type.keeps(scalars) ? value : "CAST(" + value + " AS " + type.spell(scalars) + ")") + " AS "
                    + SqlNames.identifier(column.name()));
        }
        return select.toString();
    }

    private List<Column> describe() {
        try (Execution execution = execute()) {
            return execution.describe();
        }
    }
}
