package dev.weir.sql;

import java.io.IOException;
import java.io.Writer;
import java.util.function.UnaryOperator;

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
            case JSON -> JsonText.print(rows, out);
            case CSV -> CsvText.print(rows, out, UnaryOperator.identity());
            case PRINTABLE_CSV -> CsvText.print(rows, out, Printable::of);
        }
    }
}
