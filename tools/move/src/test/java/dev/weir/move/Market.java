package dev.weir.move;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.connector.Extent;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.engine.Weir;
import dev.weir.files.FileSink;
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
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.type.DataType;
import dev.weir.upgrade.Upgrades;
import dev.weir.window.Windows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pipeline with every kind of state, over a file of sales that grows. The fixture is of it, so its states cannot change. */
record Market(Path home, String prefix) implements Dataflow {
    static final int SALES = 900;

    /** The time of the last sale that any pipeline has read. */
    static final AtomicLong LAST_READ = new AtomicLong();

    private static final SideInput<String, String> NAMES = SideInput.of("names", String.class, String.class);
    private static final Instant FAR_AHEAD = Instant.parse("2200-01-01T00:00:00Z");

    enum Size {
        SMALL,
        LARGE
    }

    record Article(String name, Size size, BigDecimal price) {}

    record Sale(long time, String user, Article article, int cents) {
        static Sale parse(String line) {
            int n = Integer.parseInt(line);
            // Now and then a sale comes too late for its window.
            long time = (n % 200 == 99 ? n - 90 : n) * 1000L;
            LAST_READ.set(n);
            return new Sale(
                    time,
                    "abc".substring(n % 3, n % 3 + 1),
                    new Article(
                            "item" + n % 4,
                            n % 7 % 2 == 0 ? Size.SMALL : Size.LARGE,
                            BigDecimal.valueOf(n % 5 * 50L, 2)),
                    n);
        }
    }

    /** A file that is known by its name alone, so that a savepoint serves in any folder. */
    private record Portable(Sink<String> file, String destination) implements Sink<String> {
        @Override
        public Preparer<String> preparer(DataType<String> type) {
            return file.preparer(type);
        }

        @Override
        public SinkWriter open(Optional<SinkHistory> history) throws IOException {
            return file.open(history);
        }
    }

    Market(Path home) {
        this(home, "");
    }

    /** The same with new names for all its sources, steps and sinks, and for a state that expires. */
    Market renamed() {
        return new Market(home, "new_");
    }

    Path state() {
        return home.resolve("state");
    }

    /** Adds the sales of a range to the input, with a malformed line now and then. */
    Market sell(int from, int to) throws IOException {
        Files.createDirectories(home);
        Files.write(
                home.resolve("sales.txt"),
                IntStream.range(from, to)
                        .mapToObj(n -> n % 200 == 5 ? "malformed" : "" + n)
                        .toList(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        return this;
    }

    void runEmbedded(Path state, Extent extent) throws InterruptedException {
        Weir.run(
                this,
                Options.stateIn(state).workers(2).onError(OnError.SET_ASIDE).extent(extent));
    }

    /** What the sinks hold. The order across keys and steps is open. */
    List<String> output() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : List.of("echo.txt", "articles.txt", "results.txt")) {
            lines.addAll(Files.readAllLines(home.resolve(name)));
        }
        return lines.stream().sorted().toList();
    }

    @Override
    public void define(Pipeline p, Parameters params) {
        if (!prefix.isEmpty()) {
            rename(p.upgrades());
        }
        EventStream<Sale> all = p.read(named("sales"), FileSource.lines(home.resolve("sales.txt")))
                .map(Sale::parse)
                .withTimestampMillis(Sale::time, Duration.ofSeconds(4));
        all.map(sale -> "sold " + sale.cents()).writeTo(named("echo"), file("echo.txt"));
        KeyedStream<String, Sale> sales = all.keyBy(Sale::user);
        KeyedStream<String, String> names =
                p.of(named("names"), List.of(named("ann"), "bob", "cy")).keyBy((String name) -> name.substring(0, 1));
        KeyedState<Article, Long> perArticle = all.keyBy(Sale::article).count(named("per_article"));
        perArticle.regroup((Long count) -> count % 2).count(named("per_parity"));
        perArticle
                .atEnd()
                .entries()
                .map(entry -> "article " + entry.key().name()
                        + entry.key().size()
                        + entry.key().price().doubleValue() + " " + entry.value())
                .writeTo(named("articles"), file("articles.txt"));
        String recent = named("recent");
        Duration span = Duration.ofSeconds(35);
        Stream.of(
                        label(
                                "basket",
                                sales.withSideInput(NAMES, names).process(named("baskets"), () -> new Baskets(recent))),
                        label(
                                "sliding",
                                sales.window(Windows.sliding(span, Duration.ofSeconds(7)))
                                        .aggregate(named("sliding"), Aggregate.sum(Sale::cents))),
                        label("session", sales.window(Windows.sessions(span)).count(named("sessions"))),
                        label(
                                "pair",
                                sales.join(named("pairs"), sales)
                                        .between(Duration.ofSeconds(1), Duration.ofSeconds(7))
                                        .leftOuter((left, right) -> left.cents() + "+" + right.map(Sale::cents))))
                .reduce(EventStream::merge)
                .orElseThrow()
                .writeTo(named("results"), file("results.txt"));
    }

    private String named(String name) {
        return prefix + name;
    }

    private void rename(Upgrades upgrades) {
        Stream.of("sales", "names").forEach(name -> upgrades.renameSource(name, named(name)));
        Stream.of("echo", "articles", "results").forEach(name -> upgrades.renameSink(name, named(name)));
        Stream.of("per_article", "per_parity", "baskets", "sliding", "sessions", "pairs")
                .forEach(name -> upgrades.renameStep(name, named(name)));
        upgrades.renameState(named("baskets_recent"), named("baskets_" + named("recent")));
    }

    private Sink<String> file(String name) {
        return new Portable(FileSink.lines(home.resolve(name)), name);
    }

    private static <V> EventStream<String> label(String label, KeyedStream<String, V> results) {
        return results.entries().map(entry -> label + " " + entry.key() + " " + entry.value());
    }

    private static final class Baskets extends StatefulFunction<String, Sale, String> {
        private final SideMap<String, String> names = sideInput(NAMES);
        private final ValueState<Sale> last = value("last", Sale.class);
        private final CombiningState<Sale, Long> spent = combining("spent", Aggregate.sum(Sale::cents));
        private final ListState<Integer> every = list("every", Integer.class);
        private final SetState<Article> articles = set("articles", Article.class);
        private final MapState<Integer, String> recent;
        private final MultimapState<Size, Integer> bySize = multimap("by_size", Size.class, Integer.class);
        private final OrderedListState<Integer> byTime = orderedList("by_time", Integer.class);
        private final KeyTimer review = eventTimer("review", this::review);
        private final KeyTimer reminder = processingTimer("reminder", (user, out) -> out.emit("reminder"));
        private final TimerFamily<Integer> returns =
                eventTimers("returns", Integer.class, (user, sale, out) -> out.emit("kept " + sale));

        Baskets(String nameOfRecent) {
            recent = map(nameOfRecent, Integer.class, String.class, Expiry.afterEventTime(Duration.ofSeconds(400)));
            atEnd((user, out) -> out.emit(List.of(
                            names.getOrDefault(user, "?"),
                            last.get(),
                            spent.get(),
                            every.toList(),
                            articles.toSet().size(),
                            bySize.get(Size.LARGE),
                            byTime.toList())
                    .toString()));
        }

        private void review(String user, Output<String> out) {
            out.emit("review of " + recent.toMap().keySet() + " at " + timestamp());
        }

        @Override
        protected void onEvent(String user, Sale sale, Output<String> out) throws Exception {
            if (!last.isPresent()) {
                review.set(Instant.ofEpochSecond(750), Instant.ofEpochSecond(740));
                reminder.set(FAR_AHEAD);
            }
            last.set(sale);
            spent.add(sale);
            every.add(sale.cents());
            articles.add(sale.article());
            recent.put(sale.cents(), names.getOrDefault(user, "?"));
            bySize.put(sale.article().size(), sale.cents());
            byTime.add(timestamp(), sale.cents());
            returns.set(sale.cents(), sale.time() + 20_000);
        }
    }
}
