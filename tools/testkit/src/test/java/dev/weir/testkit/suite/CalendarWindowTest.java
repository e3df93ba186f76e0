package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testkit.TestJob;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarWindowTest extends WindowSuite {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a day of 23 hours      | P1D | Europe/Berlin     | PT0S    | 2026-03-29T00:00+01:00 | 2026-03-30T00:00+02:00
            a day of 25 hours      | P1D | Europe/Berlin     | PT0S    | 2026-10-25T00:00+02:00 | 2026-10-26T00:00+01:00
            a day without midnight | P1D | America/Sao_Paulo | PT0S    | 2018-11-04T01:00-02:00 | 2018-11-05T00:00-02:00
            before a skipped day   | P1D | Pacific/Apia      | PT0S    | 2011-12-29T00:00-10:00 | 2011-12-31T00:00+14:00
            a day from six         | P1D | Europe/Berlin     | PT6H    | 2026-03-28T06:00+01:00 | 2026-03-29T06:00+02:00
            a week from Monday     | P1W | Asia/Kolkata      | PT0S    | 2026-03-02T00:00+05:30 | 2026-03-09T00:00+05:30
            a week from Sunday     | P1W | America/New_York  | PT-24H  | 2026-03-08T00:00-05:00 | 2026-03-15T00:00-04:00
            a leap February        | P1M | UTC               | PT0S    | 1968-02-01T00:00Z      | 1968-03-01T00:00Z
            a quarter              | P3M | Europe/London     | PT0S    | 2026-10-01T00:00+01:00 | 2027-01-01T00:00Z
            a year                 | P1Y | Asia/Tokyo        | PT0S    | 2026-01-01T00:00+09:00 | 2027-01-01T00:00+09:00
            """)
    void aWindowHoldsItsFirstAndLastMillisecondAndNoOther(
            String what, Period period, ZoneId zone, Duration offset, OffsetDateTime from, OffsetDateTime until) {
        long start = from.toInstant().toEpochMilli();
        long end = until.toInstant().toEpochMilli();
        try (TestJob job = start(counts(Windows.calendar(period, zone).withOffset(offset)))) {
            job.send("in", at(start - 1), at(start), at(end - 1), at(end)).end();
            assertThat(job.output("out")).as(what).hasSize(3).element(1).isEqualTo(onTime(start, end, 2));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "Australia/Lord_Howe", "America/Havana"})
    void daysAgreeWithLocalDates(ZoneId zone) {
        List<Sale> sales = new Random(1)
                .longs(3_000, 1_700_000_000_000L, 1_740_000_000_000L)
                .sorted()
                .mapToObj(WindowSuite::at)
                .toList();
        Map<LocalDate, Long> perDay = new TreeMap<>();
        sales.forEach(
                sale -> perDay.merge(LocalDate.ofInstant(Instant.ofEpochMilli(sale.time()), zone), 1L, Long::sum));

        try (TestJob job = start(counts(Windows.calendar(ChronoUnit.DAYS, zone)))) {
            assertThat(job.sendAll("in", sales).end().output("out"))
                    .isEqualTo(perDay.keySet().stream()
                            .map(day -> onTime(startOf(day, zone), startOf(day.plusDays(1), zone), perDay.get(day)))
                            .toList());
        }
    }

    private static long startOf(LocalDate day, ZoneId zone) {
        return day.atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
