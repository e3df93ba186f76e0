package dev.weir.flow.row;

import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The columns of a stream, a key or a state. Immutable. */
public final class TableSchema implements Serializable {
    /** Beyond this, a hash look-up is quicker than comparing references. */
    private static final int MAX_SCANNED = 16;

    private final List<ColumnSchema> columns;
    private final String[] names;
    private final ColumnType[] types;
    private final int[] required;
    private final RowType rowType;

    public TableSchema(List<ColumnSchema> columns) {
        this.columns = List.copyOf(columns);
        this.names = columns.stream().map(column -> column.name().intern()).toArray(String[]::new);
        this.types = columns.stream().map(ColumnSchema::type).toArray(ColumnType[]::new);
        this.required = IntStream.range(0, names.length)
                .filter(index -> columns.get(index).required())
                .toArray();
        RowType.Builder fields = RowType.builder();
        columns.forEach(column -> fields.field(column.name(), column.dataType()));
        this.rowType = fields.build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public List<ColumnSchema> getColumns() {
        return columns;
    }

    public int getColumnsCount() {
        return names.length;
    }

    public String getColumnName(int index) {
        return names[index];
    }

    public ColumnType getColumnType(int index) {
        return types[index];
    }

    /** The column's position, or -1. */
    @SuppressWarnings("ReferenceEquality") // a literal is the same object as the interned name
    public int findColumn(String name) {
        if (names.length > 0 && names[0] == name) {
            return 0; // spares a narrow row the code of a loop
        }
        for (int index = 1; index < Math.min(names.length, MAX_SCANNED); index++) {
            if (names[index] == name) {
                return index;
            }
        }
        return rowType.indexOf(name);
    }

    /** @throws IllegalArgumentException if there is no such column */
    public int indexOf(String name) {
        int index = findColumn(name);
        if (index < 0) {
            throw new IllegalArgumentException("There is no column '" + name + "'. Use one of " + List.of(names) + ".");
        }
        return index;
    }

    /** The type by which Weir's connectors and tables know these rows. */
    public RowType rowType() {
        return rowType;
    }

    /**
     * The payload as a row of this schema, with columns matched by name.
     *
     * @throws IllegalArgumentException if it has a column that this lacks, or none for a required one
     */
    public Row rowOf(Payload payload) {
        return rowOf(payload.getSchema(), payload.getRow());
    }

    @SuppressWarnings("ReferenceEquality") // only a shortcut
    Row rowOf(TableSchema source, Row given) {
        Row row = source == this ? given : converted(source, given);
        for (int index : required) {
            if (row.get(index) == null) {
                throw new IllegalArgumentException("The column '" + names[index] + "' is required, but has no value.");
            }
        }
        return row;
    }

    private Row converted(TableSchema source, Row row) {
        @Nullable Object[] cells = new Object[names.length];
        for (int from = 0; from < source.names.length; from++) {
            int to = indexOf(source.names[from]);
            cells[to] = source.types[from] == types[to]
                    ? row.get(from)
                    : Cells.write(this, to, Cells.read(source, from, row.get(from), Object.class));
        }
        return rowType.create(cells);
    }

    private Object readResolve() {
        return new TableSchema(columns);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof TableSchema that && columns.equals(that.columns));
    }

    @Override
    public int hashCode() {
        return rowType.hashCode();
    }

    @Override
    public String toString() {
        return columns.toString();
    }

    /** Collects columns, in order. */
    public static final class Builder {
        private final List<ColumnSchema> columns = new ArrayList<>();

        private Builder() {}

        public Builder addValue(String name, ColumnType type) {
            columns.add(new ColumnSchema(name, type));
            return this;
        }

        public TableSchema build() {
            return new TableSchema(columns);
        }
    }
}
