package dev.weir.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words what went wrong with a query. */
final class SqlErrors {
    private static final Pattern QUOTED_LINE = Pattern.compile("^LINE (\\d+): ", Pattern.MULTILINE);

    private SqlErrors() {}

    /** Quotes the place as DuckDB does for its other errors. The position counts characters. */
    static SQLException syntax(String text, String message, @Nullable String position) {
        int at = position == null
                ? text.length()
                : text.offsetByCodePoints(
                        0, Math.min(Integer.parseInt(position), text.codePointCount(0, text.length())));
        int lineStart = text.lastIndexOf('\n', at - 1) + 1;
        String label = "LINE " + (lineBreaks(text.substring(0, lineStart)) + 1) + ": ";
        String line = text.substring(lineStart).lines().findFirst().orElse("");
        return new SQLException("Parser Error: " + message + "\n\n" + label + line + "\n"
                + " ".repeat(label.length() + at - lineStart) + "^");
    }

    /** @param linesBefore how many lines were put in front of the user's text */
    static QueryException explain(SQLException cause, long linesBefore, List<String> tables) {
        String message = QUOTED_LINE
                .matcher(String.valueOf(cause.getMessage()).strip())
                .replaceAll(line -> renumber(line.group(1), linesBefore));
        String known = tables.isEmpty() ? "There are no tables." : "Tables: " + String.join(", ", tables) + ".";
        return new QueryException(message + "\n" + known, cause);
    }

    static boolean isOutOfMemory(SQLException cause) {
        return String.valueOf(cause.getMessage()).contains("Out of Memory Error");
    }

    /** DuckDB's own advice is to change settings that are locked here. */
    static QueryException outOfMemory(SQLException cause, Session.Room room) {
        String advice = room.onDisk()
                ? "Raise --memory, or make room for its scratch files in " + System.getProperty("java.io.tmpdir")
                        + ". Some functions, such as list and median, hold all their rows in memory."
                : "Narrow it, or run it on the state folder with weir sql --state, which can use the disk.";
        return new QueryException("The query needs more memory than SQL may take. " + advice, cause);
    }

    static long lineBreaks(String text) {
        return text.chars().filter(c -> c == '\n').count();
    }

    /** Keeps the label's width, and so the mark below it in place. */
    private static String renumber(String line, long linesBefore) {
        return ("LINE %" + line.length() + "d: ").formatted(Math.max(1, Long.parseLong(line) - linesBefore));
    }
}
