package dev.weir;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people type them. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d+) ?([a-z]+)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "min", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private Durations() {}

    /** Reads a whole number and its unit: {@code 500ms}, {@code 30s}, {@code 5m}, {@code 2h}, {@code 7d}. Only 0 needs no unit. */
    public static Duration parse(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher parts = FORM.matcher(text);
        ChronoUnit unit = parts.matches() ? UNITS.get(parts.group(2)) : null;
        if (unit == null) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a length of time such as 500ms, 30s, 5m, 2h or 7d");
        }
        try {
            return Duration.of(Long.parseLong(parts.group(1)), unit);
        } catch (NumberFormatException | ArithmeticException overflow) {
            throw new IllegalArgumentException("'" + text + "' is too long a time", overflow);
        }
    }
}
