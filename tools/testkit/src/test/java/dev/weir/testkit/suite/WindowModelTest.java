package dev.weir.testkit.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.window.Timing;
import dev.weir.window.WindowFunction;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows against {@link NaiveWindows}, on random input that is out of order, partly late, and crosses time zero. */
class WindowModelTest extends WindowSuite {
    private static final long DELAY = 3;
    private static final List<String> SHOPS = List.of("a", "b", "c");
    private static final Aggregate<Sale, Long> SUM = Aggregate.sum(Sale::amount);
    private static final Aggregate<Sale, Long> SUM_WITHOUT_MERGER =
            Aggregate.commutative("addition", 0L, (Long sum, Sale sale) -> sum + sale.amount());

    private record Outcome(Map<String, List<WindowResult<Long>>> results, int rejected) {
        List<WindowResult<Long>> withTiming(String shop, Timing timing) {
            return results.get(shop).stream()
                    .filter(result -> result.timing() == timing)
                    .toList();
        }

        /** By shop and by the end of the window. */
        Map<String, Map<Object, Long>> lastValues() {
            Map<String, Map<Object, Long>> last = new HashMap<>();
            results.forEach((shop, all) -> all.forEach(result ->
                    last.computeIfAbsent(shop, unused -> new HashMap<>()).put(result.end(), result.value())));
            return last;
        }
    }

    static Stream<Windows> fixed() {
        return withLateness(
                Windows.tumbling(ms(10)),
                Windows.tumbling(ms(7)).withOffset(ms(-12)),
                Windows.sliding(ms(12), ms(2)),
                Windows.sliding(ms(17), ms(5)).withOffset(ms(3)));
    }

    static Stream<Windows> all() {
        return Stream.concat(fixed(), withLateness(Windows.sessions(ms(4)), Windows.sessions(ms(9))));
    }

    private static Stream<Windows> withLateness(Windows... shapes) {
        return Stream.of(shapes).flatMap(windows -> Stream.of(windows, windows.withAllowedLateness(ms(8))));
    }

    @ParameterizedTest
    @MethodSource("all")
    void inOneGo(Windows windows) {
        for (Windows variant : List.of(windows, windows.withEarlyResultsPerEvent())) {
            List<Sale> sales = randomSales(1, 1_000);
            assertThat(run(sums(variant, SUM, false), sales, 1, false)).isEqualTo(expected(variant, sales));
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void withACrashAfterEachEvent(Windows windows) {
        List<Sale> sales = randomSales(2, 40);
        assertThat(run(sums(windows, SUM, false), sales, 2, true)).isEqualTo(expected(windows, sales));
    }

    @ParameterizedTest
    @MethodSource("fixed")
    void withoutAMerger(Windows windows) {
        List<Sale> sales = randomSales(3, 400);
        assertThat(run(sums(windows, SUM_WITHOUT_MERGER, false), sales, 3, false))
                .isEqualTo(expected(windows, sales));
    }

    @ParameterizedTest
    @MethodSource("all")
    void afterARegroupingEveryResultIsTheSameOnEveryRun(Windows windows) {
        List<Sale> sales = randomSales(4, 150);
        Outcome expected = expected(windows, sales);
        Outcome first = run(sums(windows, SUM, true), sales, 0, false);

        assertThat(first.rejected()).isEqualTo(expected.rejected());
        if (windows.lateness().isZero()) {
            assertThat(first).isEqualTo(expected);
        } else if (windows.shape() instanceof Windows.Sliding) {
            assertThat(first.withTiming("a", Timing.ON_TIME)).isEqualTo(expected.withTiming("a", Timing.ON_TIME));
            assertThat(first.lastValues()).isEqualTo(expected.lastValues());
        }
        for (int seed = 1; seed <= 3; seed++) {
            assertThat(run(sums(windows, SUM, true), sales, seed, false)).isEqualTo(first);
        }
    }

    @ParameterizedTest
    @MethodSource("fixed")
    void aFunctionSeesTheSameEvents(Windows windows) {
        Dataflow dataflow = (p, params) -> sales(p, ms(DELAY))
                .window(windows)
                .process("sums", Sum::new)
                .entries()
                .writeTo("out", TestOutput.create());
        for (boolean crashing : List.of(false, true)) {
            List<Sale> sales = randomSales(5, crashing ? 20 : 400);
            Outcome outcome = run(dataflow, sales, 5, crashing);
            Outcome expected = expected(windows, sales);
            assertThat(outcome.lastValues()).isEqualTo(expected.lastValues());
            assertThat(outcome.rejected()).isEqualTo(expected.rejected());
        }
    }

    static final class Sum extends WindowFunction<String, Sale, WindowResult<Long>> {
        private final ValueState<Long> sum = value("sum", Long.class);

        @Override
        protected void onEvent(String shop, Sale sale, Output<WindowResult<Long>> out) {
            sum.set(sum.getOrDefault(0L) + sale.amount());
        }

        @Override
        protected void onExpiry(String shop, Output<WindowResult<Long>> out) {
            out.emit(new WindowResult<>(window().start(), window().end(), sum.get(), Timing.ON_TIME));
        }
    }

    static final class PassOn extends StatefulFunction<Long, Sale, Sale> {
        @Override
        protected void onEvent(Long amount, Sale sale, Output<Sale> out) {
            out.emit(sale);
        }
    }

    private static Dataflow sums(Windows windows, Aggregate<Sale, Long> sum, boolean regrouped) {
        return (p, params) -> {
            KeyedStream<String, Sale> sales = sales(p, ms(DELAY));
            if (regrouped) {
                sales = sales.keyBy(Sale::amount)
                        .process("pass_on", PassOn::new)
                        .keyBy(Sale::shop);
            }
            sales.window(windows).aggregate("sums", sum).entries().writeTo("out", TestOutput.create());
        };
    }

    private static List<Sale> randomSales(long seed, int count) {
        Random random = new Random(seed);
        List<Sale> sales = new ArrayList<>();
        long now = -30;
        while (sales.size() < count) {
            now += random.nextInt(40) == 0 ? 60 : random.nextInt(4);
            long lag = random.nextInt(3) == 0 ? random.nextInt(30) : random.nextInt(3);
            sales.add(new Sale(SHOPS.get(random.nextInt(SHOPS.size())), now - lag, random.nextInt(1_000)));
        }
        return sales;
    }

    private Outcome run(Dataflow dataflow, List<Sale> sales, long seed, boolean crashing) {
        OnError policy = seed % 2 == 0 ? OnError.STOP : OnError.SET_ASIDE;
        try (TestJob job = runner(seed).start(dataflow, options -> options.onError(policy))) {
            if (crashing) {
                sales.forEach(sale -> job.send("in", sale).crash());
            } else {
                job.sendAll("in", sales);
            }
            Map<String, List<WindowResult<Long>>> results = new HashMap<>();
            SHOPS.forEach(shop -> results.put(shop, new ArrayList<>()));
            job.end()
                    .<Entry<String, WindowResult<Long>>>output("out")
                    .forEach(entry -> results.get(entry.key()).add(entry.value()));
            return new Outcome(results, job.rejected().size());
        }
    }

    private static Outcome expected(Windows windows, List<Sale> sales) {
        Map<String, List<WindowResult<Long>>> results = new HashMap<>();
        int rejected = 0;
        for (String shop : SHOPS) {
            NaiveWindows naive = new NaiveWindows(windows);
            for (Sale sale : sales) {
                if (sale.shop().equals(shop)) {
                    naive.add(sale.time(), sale.amount());
                }
                naive.advanceTo(sale.time() - DELAY);
            }
            naive.advanceTo(Long.MAX_VALUE);
            results.put(shop, naive.results);
            rejected += naive.rejected;
        }
        return new Outcome(results, rejected);
    }
}
