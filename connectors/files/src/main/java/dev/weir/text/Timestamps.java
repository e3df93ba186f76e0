package dev.weir.text;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** ISO 8601 as databases and logs write it: a space may stand for the T, and an offset may be +01, +0100 or +01:00. */
final class Timestamps {
    private static final DateTimeFormatter WITH_OFFSET = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Timestamps() {}

    static OffsetDateTime withOffset(String text) {
        return OffsetDateTime.parse(withT(text), WITH_OFFSET);
    }

    static String withT(String text) {
        return text.replace(' ', 'T');
    }
}
