package dev.weir.sql;

import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.NullableType;
import dev.weir.type.RecordType;
import dev.weir.type.ScalarType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes records of a file's plain values, for {@code weir-parquet}. Threads may share it.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class RecordBinder<T> {
    private static final Binder.Origin FILE = new FileValues(false, false);

    private final RecordType<T> type;
    private final List<String> columns;

    /** For each field, the class of the values that are right as they come, if there is one. */
    private final Class<?>[] ready;

    /** @param columns the name of each field's column */
    RecordBinder(RecordType<T> type, List<String> columns) {
        this.type = type;
        this.columns = List.copyOf(columns);
        this.ready =
                type.fields().stream().map(field -> readyClass(field.type())).toArray(Class<?>[]::new);
    }

    /** Reads a record from what {@link RowBatch#text} gave. Empty if the text is blank. */
    public static <T> Optional<T> parse(RecordType<T> type, String text) {
        if (text.isBlank()) {
            return Optional.empty();
        }
        if (!(JsonRows.parse(text) instanceof Map<?, ?> row)) {
            throw new WeirException("The text of a row must be a JSON object.");
        }
        List<String> names = type.fields().stream().map(Field::name).toList();
        return Optional.of(new RecordBinder<>(type, names)
                .bind(names.stream().map(row::get).toArray()));
    }

    private static Class<?> readyClass(DataType<?> type) {
        if (type instanceof NullableType<?> nullable) {
            return readyClass(nullable.element());
        }
        return type instanceof ScalarType && !type.equals(DataType.UINT64) ? type.javaClass() : Void.class;
    }

    /** Replaces the values in the array. */
    T bind(@Nullable Object[] values) {
        try {
            for (int index = 0; index < values.length; index++) {
                Object cell = values[index];
                if (cell == null || cell.getClass() != ready[index]) {
                    values[index] = Binder.bind(type.fields().get(index).type(), cell, columns.get(index), FILE);
                }
            }

            return type.create(values);
        } catch (WeirException misfit) {
            throw misfit;
        } catch (RuntimeException e) {
            throw new WeirException("A constructor refused the row: " + RecordException.describe(e), e);
        }
    }

    String text(@Nullable Object[] cells) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int index = 0; index < ready.length; index++) {
            row.put(type.fields().get(index).name(), cells[index]);
        }
        return JsonText.of(row);
    }
}
