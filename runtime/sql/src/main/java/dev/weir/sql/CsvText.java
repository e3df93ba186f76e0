package dev.weir.sql;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV. Null is an empty field, and empty text a quoted one. */
final class CsvText {
    /** Text that only looks guarded is guarded too, so that the guard can be taken off again. */
    private static final Pattern FORMULA = Pattern.compile("'*+([\\t\\r]|\\s*[=+\\-@])");

    private static final Pattern NUMBER = Pattern.compile("-\\d+(\\.\\d+)?(E[+-]?\\d+)?");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|\\A\\z");

    private CsvText() {}

    static void print(Rows rows, Writer out, UnaryOperator<String> finish) throws IOException {
        List<Column> columns = rows.columns();
        out.append(finish.apply(
                columns.stream().map(column -> field(column.name())).collect(joining(",", "", "\n"))));
        while (rows.next()) {
            StringJoiner line = new StringJoiner(",", "", "\n");
            for (int column = 0; column < columns.size(); column++) {
                line.add(field(rows.get(column)));
            }
            out.append(finish.apply(line.toString()));
        }
    }

    /** A field's text without the apostrophe that keeps it from being a formula. */
    static String unguarded(String text) {
        return text.startsWith("'") && needsGuard(text.substring(1)) ? text.substring(1) : text;
    }

    private static boolean needsGuard(String text) {
        return FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches();
    }

    private static String field(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = Values.text(value);
        if (!(value instanceof Number) && needsGuard(text)) {
            text = "'" + text;
        }
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
