package dev.weir.testkit.upgrade;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.connector.Sink;
import dev.weir.files.FileSource;
import dev.weir.function.Output;
import dev.weir.function.SideInput;
import dev.weir.function.StatefulFunction;
import dev.weir.state.CombiningState;
import dev.weir.state.Expiry;
import dev.weir.state.KeyTimer;
import dev.weir.state.ListState;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.OrderedListState;
import dev.weir.state.SetState;
import dev.weir.state.SideMap;
import dev.weir.state.TimerFamily;
import dev.weir.state.ValueState;
import dev.weir.stream.Aggregate;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.window.Windows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The pipeline whose folders are kept as fixtures. They hold its state and its input's checksum, so neither may change. */
record Shop(Path input, Sink<String> output) implements Dataflow {
    static final int SALES = 60;
    private static final SideInput<String, String> NAMES = SideInput.of("names", String.class, String.class);

    record Sale(long time, String user, String item, int cents) {
        static Sale parse(String line) {
            String[] parts = line.split(" ", -1);
            return new Sale(Long.parseLong(parts[0]), parts[1], parts[2], Integer.parseInt(parts[3]));
        }
    }

    /** A sale a second, by three users in turn. The sixth line is malformed. */
    static Path writeInput(Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        IntStream.range(0, SALES)
                .forEach(n -> text.append(n == 5 ? "malformed\n" : "")
                        .append(n * 1000 + " " + "abc".charAt(n % 3) + " item" + n % 4 + " " + n + "\n"));
        return Files.writeString(folder.resolve("sales.txt"), text);
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        KeyedStream<String, Sale> sales = p.read("sales", FileSource.lines(input))
                .map(Sale::parse)
                .withTimestampMillis(Sale::time, Duration.ofSeconds(4))
                .keyBy(Sale::user);
        KeyedStream<String, String> names =
                p.of("names", List.of("ann", "bob", "cy")).keyBy((String name) -> name.substring(0, 1));
        sales.count("sales_per_user");
        Duration span = Duration.ofSeconds(25);
        EventStream<String> all =
                label("function", sales.withSideInput(NAMES, names).process("baskets", Baskets::new));
        for (EventStream<String> more : List.of(
                label("tumbling", sales.window(Windows.tumbling(span)).count("tumbling")),
                label(
                        "sliding",
                        sales.window(Windows.sliding(span, Duration.ofSeconds(5)))
                                .aggregate("sliding", Aggregate.sum(Sale::cents))),
                label("session", sales.window(Windows.sessions(span)).count("sessions")),
                label("sorted", sales.sortByTime("sorted")),
                label(
                        "pair",
                        sales.join("pairs", sales)
                                .between(Duration.ofSeconds(1), Duration.ofSeconds(7))
                                .leftOuter((left, right) -> left.cents() + "+" + right.map(Sale::cents))),
                label(
                        "meeting",
                        sales.join("meetings", sales)
                                .window(Windows.tumbling(Duration.ofSeconds(9)))
                                .inner((left, right) -> left.cents() + "&" + right.cents())))) {
            all = all.merge(more);
        }
        all.writeTo("output", output);
    }

    private static <V> EventStream<String> label(String label, KeyedStream<String, V> results) {
        return results.entries().map(entry -> label + " " + entry.key() + " " + entry.value());
    }

    private static final class Baskets extends StatefulFunction<String, Sale, String> {
        private final SideMap<String, String> names = sideInput(NAMES);
        private final ValueState<Sale> first = value("first", Sale.class);
        private final CombiningState<Sale, Long> spent = combining("spent", Aggregate.sum(Sale::cents));
        private final ListState<Integer> recent =
                list("recent", Integer.class, Expiry.afterEventTime(Duration.ofSeconds(40)));
        private final SetState<String> items = set("items", String.class);
        private final MapState<String, Integer> prices = map("prices", String.class, Integer.class);
        private final MultimapState<String, Integer> history = multimap("history", String.class, Integer.class);
        private final OrderedListState<Integer> byTime = orderedList("by_time", Integer.class);
        private final KeyTimer review = eventTimer("review", (user, out) -> out.emit("review"));
        private final KeyTimer reminder = processingTimer("reminder", (user, out) -> out.emit("reminder"));
        private final TimerFamily<Integer> returns =
                eventTimers("returns", Integer.class, (user, sale, out) -> out.emit("kept " + sale));

        Baskets() {
            atEnd((user, out) -> out.emit(List.of(
                            names.getOrDefault(user, "?"),
                            first.get(),
                            spent.get(),
                            recent.toList(),
                            items.toSet(),
                            prices.toMap(),
                            history.toMap(),
                            byTime.toList(),
                            reminder.time())
                    .toString()));
        }

        @Override
        protected void onEvent(String user, Sale sale, Output<String> out) throws Exception {
            if (!first.isPresent()) {
                first.set(sale);
                review.set(50_000);
                reminder.set(now().plus(Duration.ofHours(1)));
            }
            spent.add(sale);
            recent.add(sale.cents());
            items.add(sale.item());
            prices.putIfAbsent(sale.item(), sale.cents());
            history.put(sale.item(), sale.cents());
            byTime.add(timestamp(), sale.cents());
            returns.set(sale.cents(), sale.time() + 20_000);
        }
    }
}
