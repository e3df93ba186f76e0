package dev.weir.sql;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Writes rows in aligned columns, numbers to the right. The first rows set the widths, so that any number can follow. */
final class TableText {
    private static final int MEASURED_ROWS = 1000;
    /** A longer value is shown whole, but does not widen its column. */
    private static final int MAX_WIDTH = 80;

    private final Rows rows;
    private final int[] widths;
    private final boolean[] numeric;

    private TableText(Rows rows) {
        this.rows = rows;
        widths = new int[rows.columns().size()];
        numeric = new boolean[widths.length];
    }

    static void print(Rows rows, Writer out) throws IOException {
        new TableText(rows).printTo(out);
    }

    private void printTo(Writer out) throws IOException {
        List<List<String>> first = new ArrayList<>();
        first.add(rows.columns().stream().map(column -> cell(column.name())).toList());
        while (first.size() <= MEASURED_ROWS && rows.next()) {
            first.add(cells());
        }
        first.forEach(this::measure);
        first.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        for (List<String> cells : first) {
            out.append(line(cells));
        }
        while (rows.next()) {
            out.append(line(cells()));
        }
    }

    private List<String> cells() {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < widths.length; column++) {
            Object value = rows.get(column);
            numeric[column] |= value instanceof Number;
            cells.add(value == null ? "NULL" : cell(Values.text(value)));
        }
        return cells;
    }

    private void measure(List<String> cells) {
        Arrays.setAll(widths, column -> Math.max(widths[column], Math.min(MAX_WIDTH, width(cells.get(column)))));
    }

    private String line(List<String> cells) {
        StringJoiner line = new StringJoiner("  ");
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(Math.max(0, widths[column] - width(cell)));
            line.add(numeric[column] ? padding + cell : cell + padding);
        }
        return line.toString().stripTrailing() + "\n";
    }

    private static String cell(String text) {
        return Printable.of(text).replace("\n", "\\n").replace("\t", "\\t");
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
