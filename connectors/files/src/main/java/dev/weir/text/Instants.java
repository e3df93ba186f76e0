package dev.weir.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads and writes instants. The usual spelling bypasses java.time's formatter, which would cost more than the rest of a record. */
final class Instants {
    private static final int SECONDS_END = "2027-01-02T03:04:05".length();
    private static final int OFFSET_LENGTH = "+01:00".length();
    private static final int NANO_DIGITS = 9;
    private static final int NOT_AN_OFFSET = Integer.MIN_VALUE;

    private static final int SECONDS_A_DAY = 86_400;
    private static final long YEAR_0_SECONDS = -62_167_219_200L;
    private static final long YEAR_10000_SECONDS = 253_402_300_800L;
    private static final byte[] TEMPLATE = "0000-00-00T00:00:00.000000000Z".getBytes(ISO_8859_1);

    private Instants() {}

    /** The same text as {@link Instant#toString}. */
    static String format(Instant instant) {
        long seconds = instant.getEpochSecond();
        if (seconds < YEAR_0_SECONDS || seconds >= YEAR_10000_SECONDS) {
            return instant.toString();
        }
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_A_DAY));
        int second = Math.floorMod(seconds, SECONDS_A_DAY);
        byte[] text = TEMPLATE.clone();
        putNumber(date.getYear(), text, 4);
        putNumber(date.getMonthValue(), text, 7);
        putNumber(date.getDayOfMonth(), text, 10);
        putNumber(second / 3600, text, 13);
        putNumber(second / 60 % 60, text, 16);
        putNumber(second % 60, text, SECONDS_END);
        int zone = putFraction(instant.getNano(), text);
        text[zone] = 'Z';
        return new String(text, 0, zone + 1, ISO_8859_1);
    }

    /** In as few groups of three digits as it needs. Returns where it ends. */
    private static int putFraction(int nanos, byte[] text) {
        if (nanos == 0) {
            return SECONDS_END;
        }
        int fraction = nanos;
        int end = SECONDS_END + 1 + NANO_DIGITS;
        for (; fraction % 1000 == 0; fraction /= 1000) {
            end -= 3;
        }
        putNumber(fraction, text, end);
        return end;
    }

    private static void putNumber(int number, byte[] text, int end) {
        for (int rest = number, at = end - 1; rest > 0; rest /= 10, at--) {
            text[at] = (byte) ('0' + rest % 10);
        }
    }

    static Instant parse(String text) {
        Instant usual = parseUsual(text);
        if (usual != null) {
            return usual;
        }
        try {
            return Timestamps.withOffset(text).toInstant();
        } catch (DateTimeParseException e) {
            return Instant.parse(text); // knows leap seconds, and the years of Instant.MIN and MAX
        }
    }

    /** Null unless the text is a valid time like 2027-01-02T03:04:05.678Z; the fraction is optional, Z may be +01:00. */
    private static @Nullable Instant parseUsual(String text) {
        if (text.length() <= SECONDS_END || !hasSeparators(text)) {
            return null;
        }
        int zone = text.length() - (text.charAt(text.length() - 1) == 'Z' ? 1 : OFFSET_LENGTH);
        int year = number(text, 0, 4);
        int month = number(text, 5, 7);
        int day = number(text, 8, 10);
        int second = secondOfDay(text);
        int nano = nanos(text, zone);
        int offset = offsetSeconds(text, zone);
        if (!isDate(year, month, day) || second < 0 || nano < 0 || offset == NOT_AN_OFFSET) {
            return null;
        }
        return Instant.ofEpochSecond(
                LocalDate.of(year, month, day).toEpochDay() * SECONDS_A_DAY + second - offset, nano);
    }

    private static boolean hasSeparators(String text) {
        return text.charAt(4) == '-'
                && text.charAt(7) == '-'
                && (text.charAt(10) == 'T' || text.charAt(10) == ' ')
                && text.charAt(13) == ':'
                && text.charAt(16) == ':';
    }

    private static boolean isDate(int year, int month, int day) {
        return year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
    }

    private static int secondOfDay(String text) {
        int hour = number(text, 11, 13);
        int minute = number(text, 14, 16);
        int second = number(text, 17, 19);
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid ? hour * 3600 + minute * 60 + second : -1;
    }

    private static int nanos(String text, int end) {
        if (end == SECONDS_END) {
            return 0;
        }
        int digits = end - SECONDS_END - 1;
        if (digits < 1 || digits > NANO_DIGITS || text.charAt(SECONDS_END) != '.') {
            return -1;
        }
        int nanos = number(text, SECONDS_END + 1, end);
        for (int i = digits; i < NANO_DIGITS; i++) {
            nanos *= 10;
        }
        return nanos;
    }

    private static int offsetSeconds(String text, int start) {
        if (start == text.length() - 1) {
            return 0;
        }
        char sign = text.charAt(start);
        int hours = number(text, start + 1, start + 3);
        int minutes = number(text, start + 4, start + 6);
        if ((sign != '+' && sign != '-') || text.charAt(start + 3) != ':') {
            return NOT_AN_OFFSET;
        }
        if ((hours | minutes) < 0 || hours >= 18 || minutes >= 60) {
            return NOT_AN_OFFSET;
        }
        return (sign == '-' ? -1 : 1) * (hours * 3600 + minutes * 60);
    }

    /** Negative unless the range is all digits. */
    private static int number(String text, int from, int to) {
        int value = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
