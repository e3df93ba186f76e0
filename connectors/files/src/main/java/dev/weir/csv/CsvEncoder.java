package dev.weir.csv;

import static java.util.stream.Collectors.joining;

import dev.weir.error.WeirException;
import dev.weir.json.Json;
import dev.weir.json.RawJson;
import dev.weir.text.FieldType;
import dev.weir.text.Spelling;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes the records of one type as rows, each without its line end. */
public final class CsvEncoder<T> {
    private record Column(Field field, FieldType type, Function<Object, String> writer) {}

    private final List<Column> columns;
    private final char separator;

    /** @throws dev.weir.error.PipelineException unless the type is a record */
    public CsvEncoder(DataType<T> type, char separator) {
        this.columns = CsvDecoder.requireRecord(type).fields().stream()
                .map(CsvEncoder::column)
                .toList();
        this.separator = separator;
    }

    public String header() {
        return columns.stream()
                .map(column -> Cells.of(column.field().name()))
                .collect(joining(String.valueOf(separator)));
    }

    /** @throws WeirException if a field that needs a value is null */
    public String row(T record) {
        StringBuilder row = new StringBuilder();
        for (Column column : columns) {
            Object value = column.type().unwrap(column.field().get(record));
            if (value != null) {
                row.append(column.writer().apply(value));
            } else if (!column.type().mayBeAbsent()) {
                throw new WeirException("The field '" + column.field().name()
                        + "' is null. Give it a value, or declare it as Optional or @Nullable.");
            }
            row.append(separator);
        }
        return row.substring(0, row.length() - 1);
    }

    private static Column column(Field field) {
        FieldType type = FieldType.of(field.type());
        return new Column(field, type, writer(type, type.present()));
    }

    private static <V> Function<Object, String> writer(FieldType type, DataType<V> present) {
        if (RawCells.suit(type)) {
            return value -> Cells.of(RawCells.write((RawJson) value));
        }
        Optional<Spelling> spelling = Spelling.of(present);
        if (spelling.isPresent()) {
            return value -> Cells.of(spelling.get().format(value));
        }
        if (List.of(DataType.BOOLEAN, DataType.FLOAT, DataType.DOUBLE).contains(present)) {
            return Object::toString;
        }
        Json<V> json = Json.of(present);
        return value -> Cells.of(json.write(present.javaClass().cast(value)));
    }
}
