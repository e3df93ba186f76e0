package dev.weir.csv;

import dev.weir.error.WeirException;
import dev.weir.text.FieldType;
import dev.weir.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which field each of a file's columns fills. Threads share it. */
final class Columns {
    private static final int UNUSED = -1;

    private final char[][] names;
    private final int[] fieldAt;
    private final FieldType[] types;
    private final @Nullable CellReader[] readers;

    /** The header has a column for each field that needs one. */
    Columns(List<Field> fields, Header header, CsvOptions options) {
        List<String> wanted = fields.stream().map(Field::name).toList();
        names = header.cells().stream()
                .limit(header.names().size())
                .map(String::toCharArray)
                .toArray(char[][]::new);
        fieldAt = new int[names.length];
        Arrays.fill(fieldAt, UNUSED);
        types = new FieldType[fields.size()];
        readers = new CellReader[fields.size()];
        for (int field = 0; field < types.length; field++) {
            types[field] = FieldType.of(fields.get(field).type());
            for (int place : header.placesOf(wanted.get(field), wanted)) {
                if (readers[field] != null || fieldAt[place] != UNUSED) {
                    throw new WeirException("Its header does not tell which column is '" + wanted.get(field)
                            + "'. Give exactly one column that name.");
                }
                fieldAt[place] = field;
                readers[field] = new CellReader(types[field], header, place, options);
            }
        }
    }

    int width() {
        return fieldAt.length;
    }

    /** Negative for a column that no field wants. */
    int fieldAt(int place) {
        return fieldAt[place];
    }

    CellReader reader(int field) {
        return Objects.requireNonNull(readers[field]);
    }

    boolean isName(int place, char[] chars, int offset, int length) {
        int mark = length > 0 && chars[offset] == '\uFEFF' ? 1 : 0;
        return length - mark == names[place].length
                && Arrays.equals(names[place], 0, length - mark, chars, offset + mark, offset + length);
    }

    /** Turns what the cells held into the values of the fields. */
    void settle(@Nullable Object[] values) {
        for (int field = 0; field < values.length; field++) {
            if (types[field].mayBeAbsent()) {
                values[field] = types[field].wrap(values[field]);
            } else if (values[field] == null) {
                throw reader(field).noValue();
            }
        }
    }
}
