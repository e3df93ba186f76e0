package dev.weir.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads CSV as cells of text. DuckDB splits it, and is told everything, since its guesses can silently lose rows. */
final class CsvRows {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t");
    private static final int MAX_TITLE_ROWS = 100;
    /** Room for padding, and for columns that should not be there. */
    private static final int SPARE_COLUMNS = 16;

    private static final int MAX_LINE_BYTES = 32 << 20;

    private final Path path;
    private final RowAssembly rows;
    private final int width;
    private boolean foundHeader;

    /** Whether the header shows that a space follows each separator. */
    private boolean spaced;

    private CsvRows(Path path, RowAssembly rows) {
        this.path = path;
        this.rows = rows;
        this.width = rows.names().size() + SPARE_COLUMNS;
    }

    static void read(Path path, RowAssembly rows) throws IOException, SQLException {
        if (!hasPairedQuotes(path)) {
            throw rows.badFile(
                    "One of its quotes is not closed. Put quotes around text that holds one, and double it there.");
        }
        CsvRows csv = new CsvRows(path, rows);
        SQLException firstFailure = null;
        try (Connection connection = Session.connect()) {
            for (String separator : SEPARATORS) {
                try (Statement statement = connection.createStatement();
                        ResultSet results = statement.executeQuery(csv.query(separator))) {
                    if (csv.readFromHeader(results, separator)) {
                        return;
                    }
                } catch (SQLException e) {
                    // The wrong separator makes quotes look misplaced, but only before any row is taken.
                    if (csv.foundHeader) {
                        throw e;
                    }
                    firstFailure = firstFailure == null ? e : firstFailure;
                }
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
        throw rows.badFile("It has no header with the column " + Layout.KEY
                + ", separated by commas, semicolons or tabs. " + rows.listing());
    }

    /** DuckDB would drop all from a quote that is still open at the end of the file, without a word. */
    private static boolean hasPairedQuotes(Path path) throws IOException {
        boolean paired = true;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(path)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int index = 0; index < count; index++) {
                    paired ^= buffer[index] == '"';
                }
            }
        }
        return paired;
    }

    private String query(String separator) throws IOException {
        String columns = IntStream.range(0, width)
                .mapToObj(index -> "c" + index + ": 'VARCHAR'")
                .collect(Collectors.joining(", "));
        return "SELECT * FROM read_csv(" + TypedFiles.literal(path) + ", auto_detect = false, header = false, delim = "
                + SqlNames.literal(separator)
                + ", quote = '\"', escape = '\"', allow_quoted_nulls = false, null_padding = true,"
                + " parallel = false, hive_partitioning = false, max_line_size = " + MAX_LINE_BYTES + ", buffer_size = "
                + MAX_LINE_BYTES
                + ", columns = {" + columns + "})";
    }

    /** Returns false if there is no header. */
    private boolean readFromHeader(ResultSet results, String separator) throws SQLException {
        for (int number = 1; number <= MAX_TITLE_ROWS && results.next(); number++) {
            List<@Nullable String> header = cellsOf(results);
            List<String> names = header.stream()
                    .map(cell -> Objects.requireNonNullElse(cell, "").strip())
                    .toList();
            if (names.stream().anyMatch(Layout.KEY::equalsIgnoreCase)) {
                foundHeader = true;
                spaced = header.stream().skip(1).filter(Objects::nonNull).allMatch(name -> name.startsWith(" "));
                readBody(results, number, names, separator.equals(";"));
                return true;
            }
        }
        return false;
    }

    private void readBody(ResultSet results, long headerNumber, List<String> names, boolean commaMayBeDecimal)
            throws SQLException {
        int[] places = rows.matchHeader(names);
        for (long number = headerNumber + 1; results.next(); number++) {
            List<@Nullable String> cells = cellsOf(results);
            for (int place = 0; place < width; place++) {
                if (cells.get(place) != null && names.get(place).isEmpty()) {
                    throw rows.file()
                            .badRow(
                                    number,
                                    "The cell '" + cells.get(place)
                                            + "' is under no column. Put quotes around text that holds the separator.");
                }
            }
            if (cells.stream().anyMatch(cell -> cell != null && !(cell.isBlank() && rows.needsMoreThanKey()))) {
                rows.add(number, places, cells, commaMayBeDecimal);
            }
        }
    }

    private List<@Nullable String> cellsOf(ResultSet results) throws SQLException {
        List<@Nullable String> cells = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
            String cell = results.getString(column);
            cells.add(
                    cell == null
                            ? null
                            : CsvText.unguarded(
                                    spaced && column > 1 && cell.startsWith(" ") ? cell.substring(1) : cell));
        }
        return cells;
    }
}
