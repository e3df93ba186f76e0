package dev.weir.benchmarks.corners;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.benchmarks.random.Hashing;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;

/** An input or a setting that differs from the plain one in one respect. */
public enum Corner {
    PLAIN,
    TINY,
    TENFOLD,
    HOT_KEY,
    LONG_KEYS,
    MANY_WORKERS,
    SET_ASIDE;

    /** No event is further behind an earlier one. */
    public static final Duration DISORDER = Duration.ofMillis(1024);

    private static final int KEYS = 10_000;
    private static final String[] KILOBYTE_KEYS =
            IntStream.range(0, KEYS).mapToObj(key -> "k".repeat(1000) + key).toArray(String[]::new);

    /** The time in milliseconds of the event with this index. No two events have the same. */
    public static long time(long index) {
        return index ^ 0b10_1010_1010;
    }

    public long events(long usual) {
        return switch (this) {
            case TINY -> 10;
            case TENFOLD -> 10 * usual;
            default -> usual;
        };
    }

    /** The key of the event that this number stands for, such as its time: a {@code Long} or a {@code String}. */
    public Object key(long event) {
        int number = this == HOT_KEY ? 0 : Hashing.below(KEYS, event);
        return this == LONG_KEYS ? KILOBYTE_KEYS[number] : (Object) (long) number;
    }

    @SuppressWarnings("unchecked") // it is the type of what key gives
    public DataType<Object> keyType() {
        return (DataType<Object>) (DataType<?>) (this == LONG_KEYS ? DataType.STRING : DataType.LONG);
    }

    public int workers() {
        return this == MANY_WORKERS ? 16 : Runner.WORKERS;
    }

    public OnError onError() {
        return this == SET_ASIDE ? OnError.SET_ASIDE : OnError.STOP;
    }

    public Options adjust(Options usual) {
        return usual.workers(workers()).onError(onError());
    }

    /** The name of its figure of speed. */
    String speedFigure() {
        return this + (this == TINY ? "_millis" : "_events_per_second");
    }

    String memoryFigure() {
        return this + "_bytes_per_event";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
