package dev.weir.benchmarks.weir;

import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.benchmarks.random.Hashing;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.stream.OrderedStream;
import java.util.stream.IntStream;

/** An input or a setting that differs from the plain one in one respect. */
enum Corner {
    PLAIN,
    TINY,
    TENFOLD,
    HOT_KEY,
    LONG_KEYS,
    MANY_WORKERS,
    SET_ASIDE;

    private static final int KEYS = 10_000;
    private static final String[] KILOBYTE_KEYS =
            IntStream.range(0, KEYS).mapToObj(key -> "k".repeat(1000) + key).toArray(String[]::new);

    long events(long usual) {
        return switch (this) {
            case TINY -> 10;
            case TENFOLD -> 10 * usual;
            default -> usual;
        };
    }

    @SuppressWarnings("unchecked") // no feature looks at its keys
    OrderedKeyedStream<Object, Long> group(OrderedStream<Long> events) {
        OrderedKeyedStream<?, Long> keyed = switch (this) {
            case HOT_KEY -> events.keyBy(event -> 0L);
            case LONG_KEYS -> events.keyBy(event -> KILOBYTE_KEYS[Hashing.below(KEYS, event)]);
            default -> events.keyBy(event -> (long) Hashing.below(KEYS, event));
        };
        return (OrderedKeyedStream<Object, Long>) keyed;
    }

    Options adjust(Options usual) {
        return switch (this) {
            case MANY_WORKERS -> usual.workers(16);
            case SET_ASIDE -> usual.onError(OnError.SET_ASIDE);
            default -> usual;
        };
    }
}
