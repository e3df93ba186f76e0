package dev.weir.core.codec;

import dev.weir.type.ScalarType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** The stored form of the java.time types. */
final class TimeFormat {
    private TimeFormat() {}

    static void write(ScalarType.Kind kind, Object value, ByteWriter out) {
        switch (kind) {
            case INSTANT -> {
                Instant instant = (Instant) value;
                writeSeconds(instant.getEpochSecond(), instant.getNano(), out);
            }
            case DURATION -> {
                Duration duration = (Duration) value;
                writeSeconds(duration.getSeconds(), duration.getNano(), out);
            }
            case PERIOD -> writePeriod((Period) value, out);
            case LOCAL_DATE -> out.writeSignedVarLong(((LocalDate) value).toEpochDay());
            case LOCAL_TIME -> out.writeVarLong(((LocalTime) value).toNanoOfDay());
            case LOCAL_DATE_TIME -> writeDateTime((LocalDateTime) value, out);
            case OFFSET_TIME -> {
                out.writeVarLong(((OffsetTime) value).toLocalTime().toNanoOfDay());
                writeOffset(((OffsetTime) value).getOffset(), out);
            }
            case OFFSET_DATE_TIME -> writeOffsetDateTime((OffsetDateTime) value, out);
            case ZONED_DATE_TIME -> {
                writeOffsetDateTime(((ZonedDateTime) value).toOffsetDateTime(), out);
                out.writeString(((ZonedDateTime) value).getZone().getId());
            }
            case YEAR -> out.writeSignedVarLong(((Year) value).getValue());
            case YEAR_MONTH -> {
                out.writeSignedVarLong(((YearMonth) value).getYear());
                out.writeByte(((YearMonth) value).getMonthValue());
            }
            case MONTH_DAY -> {
                out.writeByte(((MonthDay) value).getMonthValue());
                out.writeByte(((MonthDay) value).getDayOfMonth());
            }
            case ZONE_ID -> out.writeString(((ZoneId) value).getId());
            case ZONE_OFFSET -> writeOffset((ZoneOffset) value, out);
            default -> throw new IllegalArgumentException(kind.name());
        }
    }

    static Object read(ScalarType.Kind kind, ByteReader in) {
        return switch (kind) {
            case INSTANT -> Instant.ofEpochSecond(in.readSignedVarLong(), readNanos(in));
            case DURATION -> Duration.ofSeconds(in.readSignedVarLong(), readNanos(in));
            case PERIOD -> Period.of(in.readSignedVarInt(), in.readSignedVarInt(), in.readSignedVarInt());
            case LOCAL_DATE -> LocalDate.ofEpochDay(in.readSignedVarLong());
            case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.readVarLong());
            case LOCAL_DATE_TIME -> readDateTime(in);
            case OFFSET_TIME -> OffsetTime.of(LocalTime.ofNanoOfDay(in.readVarLong()), readOffset(in));
            case OFFSET_DATE_TIME -> OffsetDateTime.of(readDateTime(in), readOffset(in));
            // If the zone's rules have changed since the write, this keeps the instant.
            case ZONED_DATE_TIME ->
                ZonedDateTime.ofInstant(readDateTime(in), readOffset(in), ZoneId.of(in.readString()));
            case YEAR -> Year.of(in.readSignedVarInt());
            case YEAR_MONTH -> YearMonth.of(in.readSignedVarInt(), in.readByte());
            case MONTH_DAY -> MonthDay.of(in.readByte(), in.readByte());
            case ZONE_ID -> ZoneId.of(in.readString());
            case ZONE_OFFSET -> readOffset(in);
            default -> throw new IllegalArgumentException(kind.name());
        };
    }

    private static void writeSeconds(long seconds, int nanos, ByteWriter out) {
        out.writeSignedVarLong(seconds);
        out.writeVarInt(nanos);
    }

    private static void writePeriod(Period period, ByteWriter out) {
        out.writeSignedVarLong(period.getYears());
        out.writeSignedVarLong(period.getMonths());
        out.writeSignedVarLong(period.getDays());
    }

    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds are in toEpochSecond.
    private static void writeDateTime(LocalDateTime time, ByteWriter out) {
        writeSeconds(time.toEpochSecond(ZoneOffset.UTC), time.getNano(), out);
    }

    private static void writeOffsetDateTime(OffsetDateTime time, ByteWriter out) {
        writeDateTime(time.toLocalDateTime(), out);
        writeOffset(time.getOffset(), out);
    }

    private static void writeOffset(ZoneOffset offset, ByteWriter out) {
        out.writeSignedVarLong(offset.getTotalSeconds());
    }

    private static LocalDateTime readDateTime(ByteReader in) {
        return LocalDateTime.ofEpochSecond(in.readSignedVarLong(), readNanos(in), ZoneOffset.UTC);
    }

    private static ZoneOffset readOffset(ByteReader in) {
        return ZoneOffset.ofTotalSeconds(in.readSignedVarInt());
    }

    private static int readNanos(ByteReader in) {
        return in.readBelow(1_000_000_000);
    }
}
