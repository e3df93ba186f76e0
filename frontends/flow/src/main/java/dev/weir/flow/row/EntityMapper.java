package dev.weir.flow.row;

import static java.util.Objects.requireNonNull;

import dev.weir.type.Row;
import dev.weir.yson.YTreeNode;
import dev.weir.yson.Yson;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the objects of one class into rows and back. Each field is a column: a nested one holds YSON. A class that has
 * no fields of its own to show, such as {@code Long} or {@code List}, is the one column {@code value}.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
public final class EntityMapper<T> {
    private static final String ONLY_COLUMN = "value";

    private final Class<T> type;
    private final TableSchema schema;
    private final @Nullable Bean bean;
    private final Bean.Property[] properties;
    private final int[] columns;

    /** @throws IllegalArgumentException if the schema lacks a column for some field */
    public EntityMapper(Class<T> type, TableSchema schema) {
        this.type = type;
        this.schema = schema;
        this.bean = hasFields(type) ? Bean.of(type) : null;
        this.properties =
                bean == null ? new Bean.Property[0] : bean.properties().toArray(Bean.Property[]::new);
        this.columns = bean == null
                ? new int[] {schema.indexOf(ONLY_COLUMN)}
                : Stream.of(properties)
                        .mapToInt(property -> schema.indexOf(property.name()))
                        .toArray();
    }

    /** The columns that a class asks for. That of a primitive is required. */
    public static TableSchema schemaOf(Class<?> type) {
        if (!hasFields(type)) {
            return new TableSchema(List.of(new ColumnSchema(ONLY_COLUMN, columnTypeOf(type), true)));
        }
        return new TableSchema(Bean.of(type).properties().stream()
                .map(property -> new ColumnSchema(
                        property.name(),
                        Objects.requireNonNullElseGet(property.columnType(), () -> columnTypeOf(property.rawType())),
                        property.rawType().isPrimitive()))
                .toList());
    }

    private static boolean hasFields(Class<?> type) {
        return columnTypeOf(type) == ColumnType.ANY
                && !type.isArray()
                && type != YTreeNode.class
                && !type.getName().startsWith("java.")
                && !Protobufs.isMessage(type);
    }

    private static ColumnType columnTypeOf(Class<?> declared) {
        Class<?> type = YsonMapper.boxed(declared);
        if (type == Long.class || type == Integer.class || type == Short.class || type == Byte.class) {
            return ColumnType.INT64;
        } else if (type == Double.class || type == Float.class) {
            return ColumnType.DOUBLE;
        } else if (type == String.class || type == byte[].class || type.isEnum()) {
            return ColumnType.STRING;
        }
        return type == Boolean.class ? ColumnType.BOOLEAN : ColumnType.ANY;
    }

    public Row toRow(T value) {
        @Nullable Object[] cells = new Object[schema.getColumnsCount()];
        for (int index = 0; index < columns.length; index++) {
            Object part = bean == null ? value : properties[index].of(value);
            cells[columns[index]] =
                    Cells.write(schema, columns[index], part instanceof Enum<?> constant ? constant.name() : part);
        }
        return schema.rowOf(schema, schema.rowType().create(cells));
    }

    @SuppressWarnings("unchecked")
    public T fromRow(Row row) {
        if (bean == null) {
            return (T) requireNonNull(read(row, columns[0], type, type));
        }
        @Nullable Object[] values = new Object[columns.length];
        for (int index = 0; index < columns.length; index++) {
            Bean.Property property = properties[index];
            values[index] = read(row, columns[index], property.rawType(), property.type());
        }
        return (T) bean.create(values);
    }

    private @Nullable Object read(Row row, int column, Class<?> raw, Type generic) {
        Object cell = row.get(column);
        if (cell == null || (cell instanceof Long && (raw == long.class || raw == Long.class))) {
            return cell;
        } else if (schema.getColumnType(column) == ColumnType.ANY) {
            return YsonMapper.fromNode(Yson.parse((String) cell), generic);
        }
        Class<?> boxed = YsonMapper.boxed(raw);
        if (boxed == Float.class && cell instanceof Double number) {
            return number.floatValue();
        }
        return raw.isEnum() || boxed == Short.class || boxed == Byte.class
                ? YsonMapper.keyOf(cell.toString(), boxed)
                : Cells.read(schema, column, cell, boxed);
    }
}
