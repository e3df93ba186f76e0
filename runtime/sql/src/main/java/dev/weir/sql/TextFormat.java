package dev.weir.sql;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways to {@link Frame#print} a frame. */
public enum TextFormat {
    /** Aligned columns for people, with control characters spelt out. */
    TABLE,
    /** An object a line. Control characters are escaped. */
    JSON,
    /** A header, then a line a row. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
    CSV,
    /** CSV for a terminal, with control characters spelt out. */
    PRINTABLE_CSV;

    void print(Rows rows, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TableText.print(rows, out);
            case JSON -> printJson(rows, out);
            case CSV -> CsvText.print(rows, out, UnaryOperator.identity());
            case PRINTABLE_CSV -> CsvText.print(rows, out, Printable::of);
        }
    }

    private static void printJson(Rows rows, Writer out) throws IOException {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        while (rows.next()) {
            for (int column = 0; column < rows.columns().size(); column++) {
                row.put(rows.columns().get(column).name(), rows.get(column));
            }
            out.append(JsonText.of(row)).append('\n');
        }
    }
}
