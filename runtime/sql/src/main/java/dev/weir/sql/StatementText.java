package dev.weir.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL text that knows whether it ends in a semicolon outside quotes and comments. It reads each line once.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class StatementText {
    private static final String LETTER = "A-Za-z_\\P{ASCII}";
    private static final String COMMENT_END = "*/";

    /** A word is taken whole, since a dollar or an E within it opens nothing. */
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*|/\\*|(?:[eE](?='))?(?<quote>['\"]|\\$(?:[%1$s][%1$s\\d]*)?\\$)|[%1$s][%1$s\\d$]*|\\S"
                    .formatted(LETTER));

    private final StringBuilder text = new StringBuilder();

    /** What will close the open quote, or the open comments, which nest. */
    private final Deque<String> closers = new ArrayDeque<>();

    private boolean takesEscapes;

    /** The first of the semicolons at the end, or -1. */
    private int end = -1;

    /** Without the semicolons at its end, and the comments after them. */
    static String unterminated(String query) {
        StatementText statement = new StatementText();
        statement.append(query);
        return statement.end < 0 ? query : query.substring(0, statement.end);
    }

    /** Takes whole lines; only the last of all may lack its line feed. */
    public void append(String lines) {
        Matcher token = TOKEN.matcher(lines);
        for (int at = skipEnclosed(lines, 0); token.find(at); at = skipEnclosed(lines, token.end())) {
            take(token);
        }
        text.append(lines);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean hasEnded() {
        return end >= 0 && closers.isEmpty();
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void take(Matcher token) {
        String found = token.group();
        takesEscapes = found.equalsIgnoreCase("e'");
        if (found.equals(";")) {
            end = end < 0 ? text.length() + token.start() : end;
        } else if (found.equals("/*")) {
            closers.push(COMMENT_END);
        } else if (!found.startsWith("--")) {
            end = -1;
            if (token.start("quote") >= 0) {
                closers.push(token.group("quote"));
            }
        }
    }

    private int skipEnclosed(String lines, int from) {
        int at = from;
        while (!closers.isEmpty() && at < lines.length()) {
            if (takesEscapes && (lines.charAt(at) == '\\' || lines.startsWith("''", at))) {
                at += 2;
            } else if (lines.startsWith(closers.element(), at)) {
                at += closers.pop().length();
            } else if (closers.element().equals(COMMENT_END) && lines.startsWith("/*", at)) {
                closers.push(COMMENT_END);
                at += 2;
            } else {
                at++;
            }
        }
        return Math.min(at, lines.length());
    }
}
