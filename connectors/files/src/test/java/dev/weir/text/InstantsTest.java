package dev.weir.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.type.DataType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstantsTest {
    private final Spelling spelling = Spelling.of(DataType.INSTANT).orElseThrow();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-02T03:04:00Z", "2027-01-02t03:04:00z", "2027-01-02T03:04Z", "2027-01-02 03:04:00.000+00:00",
                "2027-01-02 04:04:00+01", "2027-01-02T08:34:00+0530", "2027-01-01T23:34:00-03:30",
                        "2027-01-02T04:04+01:00"
            })
    void readsTheCommonSpellings(String text) {
        assertThat(spelling.parse(text)).isEqualTo(Instant.parse("2027-01-02T03:04:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-02T03:04:05",
                "2027-01-02T03:04:05.123456",
                "2027-01-02",
                "2027-02-29T00:00:00Z",
                "1798859045",
                ""
            })
    void guessesNothing(String text) {
        assertThat(spelling.parse(text)).isNull();
    }

    @Test
    void writesWhatJavaTimeDoes() {
        Random random = new Random(1);
        int[] units = {1, 1000, 1_000_000, 100_000_000, 1_000_000_000};
        for (long near : new long[] {0, -62_167_219_200L, 253_402_300_800L, 1_800_000_000}) {
            for (int round = 0; round < 5_000; round++) {
                int unit = units[round % units.length];
                Instant time = Instant.ofEpochSecond(
                        near + (random.nextLong() >> (25 + round % 39)),
                        random.nextInt(1_000_000_000) / unit * (long) unit);
                assertThat(spelling.format(time)).isEqualTo(time.toString());
            }
        }
    }

    @Test
    void agreesWithJavaTimeOnValidAndDamagedText() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            long nanos = random.nextInt(1_000_000_000) / (long) Math.pow(10, random.nextInt(10));
            Instant instant = Instant.ofEpochSecond(random.nextLong(-60_000_000_000L, 250_000_000_000L), nanos * 1000);
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextBoolean() ? 0 : 900 * random.nextInt(-72, 73));
            char[] text = DateTimeFormatter.ISO_OFFSET_DATE_TIME
                    .format(instant.atOffset(offset))
                    .toCharArray();
            assertThat(spelling.parse(new String(text))).isEqualTo(instant);

            text[random.nextInt(text.length)] = "0123456789-+:.Zx".charAt(random.nextInt(16));
            String damaged = new String(text);
            assertThat(spelling.parse(damaged)).as(damaged).isEqualTo(byJavaTime(damaged));
        }
    }

    private static Instant byJavaTime(String text) {
        try {
            return Timestamps.withOffset(text).toInstant();
        } catch (DateTimeException notWithOffset) {
            try {
                return Instant.parse(text);
            } catch (DateTimeException invalid) {
                return null;
            }
        }
    }
}
