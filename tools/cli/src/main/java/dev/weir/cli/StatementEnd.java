package dev.weir.cli;

import java.util.regex.Pattern;

/** Tells where the shell's user has finished a statement. */
final class StatementEnd {
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("'[^']*'|\"[^\"]*\"|--[^\\n]*|(?s:/\\*.*?\\*/)");

    private StatementEnd() {}

    /** Whether the text ends in a semicolon that is outside quotes and comments. */
    static boolean closes(String text) {
        String bare = QUOTED_OR_COMMENT.matcher(text).replaceAll("").strip();
        return bare.endsWith(";") && !bare.contains("'") && !bare.contains("\"") && !bare.contains("/*");
    }
}
