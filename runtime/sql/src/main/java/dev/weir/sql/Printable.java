package dev.weir.sql;

import java.util.HexFormat;

/**
 * Makes text safe for a terminal.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a class
public final class Printable {
    private Printable() {}

    /** Spells out, as Unicode escapes, the characters that steer a terminal. Line feeds and tabs stay. */
    public static String of(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (steersTerminal(text.charAt(i))) {
                return speltOut(text);
            }
        }
        return text;
    }

    private static String speltOut(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (steersTerminal(c)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    private static boolean steersTerminal(char c) {
        boolean reordersText = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return reordersText || (Character.isISOControl(c) && c != '\n' && c != '\t');
    }
}
