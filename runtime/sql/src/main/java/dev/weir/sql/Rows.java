package dev.weir.sql;

import static java.util.Objects.requireNonNull;

import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a frame's rows, for one thread. It starts before the first.
 *
 * <p>A typed getter throws a {@link WeirException} that names the column if the value is null, is of another kind or is
 * out of range. Any whole number counts as the same kind, so {@code u32} can read a count and {@code i64} a sum.
 */
public final class Rows implements AutoCloseable {
    private final Execution execution;
    private final List<Column> columns;
    private final List<SqlType> types;
    private final ResultSet results;
    private final @Nullable Object[] values;
    private boolean atRow;
    private boolean closed;
    private long rowsLeft = Long.MAX_VALUE;
    private boolean cut;
    private @Nullable RecordType<?> boundType;
    private int[] boundPlaces = {};

    Rows(Execution execution, String text, List<Column> columns) {
        this.execution = execution;
        this.columns = columns;
        types = columns.stream().map(column -> SqlType.parse(column.type())).toList();
        values = new Object[columns.size()];
        results = execution.read(text);
    }

    void endAfter(long rows) {
        rowsLeft = rows;
    }

    /** Whether {@link #endAfter} has kept rows back. */
    boolean wasCut() {
        return cut;
    }

    public List<Column> columns() {
        return columns;
    }

    /**
     * Moves to the next row, if there is one.
     *
     * @throws QueryException if the query fails or was cancelled
     */
    public boolean next() {
        atRow = false;
        atRow = !closed && execution.attempt(this::fetch);
        if (atRow && rowsLeft-- == 0) {
            atRow = false;
            cut = true;
        }
        if (!atRow) {
            close();
        }
        return atRow;
    }

    /**
     * A column's value: a number, {@code String}, {@code Boolean}, {@code byte[]}, {@code UUID} or value of {@code
     * java.time}; a {@code List}; or a {@code Map}, for a map or a struct.
     */
    public @Nullable Object get(String column) {
        return get(Column.indexIn(columns, column));
    }

    public @Nullable Object get(Column column) {
        return get(column.name());
    }

    /** The same by the column's position, from 0. */
    public @Nullable Object get(int column) {
        if (!atRow) {
            throw new WeirException("The cursor is not at a row. Read only after next() has returned true.");
        }
        return values[column];
    }

    /** The row as a record. Each field takes the column of its name, and a field {@code key} may take {@code _key}. */
    public <T> T as(Class<T> record) {
        return as(DataType.of(record));
    }

    public <T> T as(DataType<T> type) {
        if (!(type instanceof RecordType<T> record)) {
            throw new WeirException("A row binds to a record, not to " + type + ". Use a typed getter for one column.");
        }
        if (!record.equals(boundType)) {
            boundPlaces = Binder.placesOf(record, columns);
            boundType = record;
        }
        return Binder.bindRow(record, boundPlaces, this);
    }

    public String str(String column) {
        return typed(column, String.class, "str");
    }

    public String str(Column column) {
        return str(column.name());
    }

    public boolean bool(String column) {
        return typed(column, Boolean.class, "bool");
    }

    public boolean bool(Column column) {
        return bool(column.name());
    }

    public int i32(String column) {
        return whole(column, Integer.SIZE - 1, true, "i32").intValue();
    }

    public int i32(Column column) {
        return i32(column.name());
    }

    public long u32(String column) {
        return whole(column, Integer.SIZE, false, "u32").longValue();
    }

    public long u32(Column column) {
        return u32(column.name());
    }

    public long i64(String column) {
        return whole(column, Long.SIZE - 1, true, "i64").longValue();
    }

    public long i64(Column column) {
        return i64(column.name());
    }

    public BigInteger u64(String column) {
        return whole(column, Long.SIZE, false, "u64");
    }

    public BigInteger u64(Column column) {
        return u64(column.name());
    }

    public float f32(String column) {
        return typed(column, Float.class, "f32");
    }

    public float f32(Column column) {
        return f32(column.name());
    }

    public double f64(String column) {
        return get(column) instanceof Float narrow ? narrow.doubleValue() : typed(column, Double.class, "f64");
    }

    public double f64(Column column) {
        return f64(column.name());
    }

    public BigDecimal decimal(String column) {
        return typed(column, BigDecimal.class, "decimal");
    }

    public BigDecimal decimal(Column column) {
        return decimal(column.name());
    }

    public byte[] bytes(String column) {
        return typed(column, byte[].class, "bytes");
    }

    public byte[] bytes(Column column) {
        return bytes(column.name());
    }

    public Instant instant(String column) {
        return typed(column, Instant.class, "instant");
    }

    public Instant instant(Column column) {
        return instant(column.name());
    }

    @Override
    public void close() {
        closed = true;
        atRow = false;
        execution.close();
    }

    private boolean fetch() throws SQLException {
        if (!results.next()) {
            return false;
        }
        for (int column = 0; column < values.length; column++) {
            values[column] = Values.plain(types.get(column), results.getObject(column + 1));
        }
        return true;
    }

    private <T> T typed(String column, Class<T> kind, String getter) {
        Object value = get(column);
        if (!kind.isInstance(value)) {
            throw mismatch(column, getter);
        }
        return kind.cast(requireNonNull(value));
    }

    private BigInteger whole(String column, int bits, boolean signed, String getter) {
        BigInteger number = Binder.wholeNumber(get(column));
        if (number == null) {
            throw mismatch(column, getter);
        }
        if (number.bitLength() > bits || (!signed && number.signum() < 0)) {
            throw new WeirException("The column '" + column + "' holds " + number + ", which does not fit " + getter
                    + ". Use a wider getter.");
        }
        return number;
    }

    private WeirException mismatch(String column, String getter) {
        String type = columns.get(Column.indexIn(columns, column)).type();
        return new WeirException(
                get(column) == null
                        ? "The column '" + column + "' is null in this row, which " + getter
                                + " cannot return. Use get."
                        : "The column '" + column + "' is " + type + ", which " + getter
                                + " cannot read. Use another getter, or cast it in SQL.");
    }
}
