package dev.weir.testkit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.store.StoredState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Mean;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Every built-in aggregate, and entries at the end that feed a further keyed step. */
final class Aggregates extends Scenario {
    private static final Comparator<Event> LARGEST =
            Comparator.comparing(Event::amount).reversed().thenComparing(Event::id);

    private final MemorySink<Line> histogram = Fixtures.sink(Line.class);

    Aggregates(List<Event> events) {
        super(events);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        KeyedStream<Long, Event> keyed = read(p).keyBy(Event::key);
        keyed.aggregate("total", Aggregate.sum(Event::amount));
        keyed.aggregate("least", Aggregate.min(Event::amount));
        keyed.aggregate("most", Aggregate.max(Event::amount));
        keyed.aggregate("mean", Aggregate.mean(Event::amount));
        keyed.aggregate("doubles", Aggregate.sumDoubles(Event::amount));
        keyed.aggregate("decimals", Aggregate.sumDecimals((Event event) -> BigDecimal.valueOf(event.amount(), 2)));
        keyed.aggregate("top", Aggregate.<Event>top(2, LARGEST::compare));
        keyed.aggregate(
                "bits", Aggregate.commutative("xor commutes", 0, (Integer bits, Event event) -> bits ^ event.amount()));

        KeyedStream<Long, Long> counts = keyed.count("seen").atEnd();
        counts.mapWithKey((key, count) -> Line.of(key, count)).writeTo("output", output);
        counts.keyBy(count -> count)
                .count("keys_per_count")
                .atEnd()
                .entries()
                .map(entry -> Line.of(entry.key(), entry.value()))
                .writeTo("histogram", histogram);
    }

    @Override
    void verify(StoredState stored) {
        assertThat(table(stored, "total", DataType.LONG))
                .isEqualTo(perKey(own -> amounts(own).sum()));
        assertThat(table(stored, "least", DataType.LONG))
                .isEqualTo(perKey(own -> amounts(own).min().orElseThrow()));
        assertThat(table(stored, "most", DataType.LONG))
                .isEqualTo(perKey(own -> amounts(own).max().orElseThrow()));
        assertThat(table(stored, "mean", DataType.of(Mean.class)))
                .isEqualTo(perKey(own -> new Mean((double) amounts(own).sum(), own.size())));
        assertThat(table(stored, "doubles", DataType.DOUBLE))
                .isEqualTo(perKey(own -> (double) amounts(own).sum()));
        assertThat(table(stored, "decimals", DataType.DECIMAL))
                .isEqualTo(perKey(own -> BigDecimal.valueOf(amounts(own).sum(), 2)));
        assertThat(table(stored, "top", DataType.listOf(DataType.of(Event.class))))
                .isEqualTo(perKey(own -> own.stream().sorted(LARGEST).limit(2).toList()));
        assertThat(table(stored, "bits", DataType.INT)).isEqualTo(perKey(own ->
                (int) amounts(own).reduce(0, (a, b) -> a ^ b)));

        Map<Long, Long> counts = perKey(own -> (long) own.size());
        assertThat(Line.byKey(output.elements())).isEqualTo(linesOf(counts));
        assertThat(Line.byKey(histogram.elements()))
                .isEqualTo(linesOf(counts.values().stream().collect(groupingBy(count -> count, counting()))));
    }

    private static LongStream amounts(List<Event> events) {
        return events.stream().mapToLong(Event::amount);
    }

    private static Map<Long, List<Line>> linesOf(Map<Long, Long> counts) {
        return Line.byKey(counts.entrySet().stream()
                .map(count -> Line.of(count.getKey(), count.getValue()))
                .toList());
    }
}
