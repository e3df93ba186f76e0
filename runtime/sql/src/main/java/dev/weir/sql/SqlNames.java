package dev.weir.sql;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Hands out names that differ even to SQL, which ignores case. A name that is taken gets {@code _1}, {@code _2} and so on. */
final class SqlNames {
    private final Set<String> taken = new HashSet<>();

    String claim(String wanted) {
        String name = wanted.isEmpty() ? "_" : wanted;
        for (int suffix = 1; !taken.add(name.toLowerCase(Locale.ROOT)); suffix++) {
            name = wanted + "_" + suffix;
        }
        return name;
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
