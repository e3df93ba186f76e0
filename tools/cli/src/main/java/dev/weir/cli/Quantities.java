package dev.weir.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and times as people read them, the same in every locale. */
final class Quantities {
    private static final Pattern SIZE = Pattern.compile("([0-9]+)([kmgt])(i?b)?");

    private Quantities() {}

    /** {@code 512m}, {@code 2G} or {@code 64MiB}, each in powers of 1,024. */
    static long parseBytes(String text) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("it takes a size such as 512m or 2g, not '" + text + "'");
        }
        long unit = 1L << (10 * ("kmgt".indexOf(size.group(2)) + 1));
        return Math.multiplyExact(Long.parseLong(size.group(1)), unit);
    }

    /** {@code 1 key}, {@code 12,345 keys}. */
    static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** {@code 950}, {@code 12.3k}, {@code 4.5M}. */
    static String rounded(long count) {
        if (count < 1000) {
            return Long.toString(count);
        }
        double scaled = count / 1000.0;
        int unit = 0;
        for (; scaled >= 999.95; unit++) {
            scaled /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f%c", scaled, "kMGTPE".charAt(unit));
    }

    static String rate(long count, Duration span) {
        return rounded(Math.round(count * 1e9 / Math.max(1, span.toNanos()))) + "/s";
    }

    /** Rounds down, so that 100% means all. */
    static String percent(double share) {
        return (int) (share * 100) + "%";
    }

    /** {@code 0:07}, {@code 1:02:03}. */
    static String clock(Duration time) {
        return time.toHours() == 0
                ? String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart())
                : String.format(
                        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    /** {@code 0.25 s}, or from a minute on as {@link #clock} has it. */
    static String elapsed(Duration time) {
        return time.toMinutes() == 0 ? String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0) : clock(time);
    }
}
