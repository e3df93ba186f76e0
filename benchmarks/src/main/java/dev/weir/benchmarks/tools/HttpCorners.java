package dev.weir.benchmarks.tools;

import static dev.weir.benchmarks.tools.Entries.require;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.benchmarks.tools.Book.Shape;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.json.Json;
import dev.weir.json.RawJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The corners of the HTTP server, with one client that waits for each answer. */
public final class HttpCorners extends CornersTrial<HttpCorners.Use> implements AutoCloseable {
    private static final long STORED = 10_000;
    private static final long REQUESTS = 200;
    private static final Shape[] ALL_SHAPES = {Shape.WIDE, Shape.NESTED, Shape.DEEP};

    /** @param reads whether the entries are there already, and so the job can serve the next use too */
    public record Use(Shape shape, boolean reads, Requests requests) {}

    /** Fails unless each answer is right. */
    interface Requests {
        void make(ServedBook book, Entries entries) throws Exception;
    }

    private final Map<Entries, ServedBook> filled = new HashMap<>();

    @Override
    public List<Feature<Use>> features() {
        return Stream.of(
                        writing(
                                "post-single",
                                REQUESTS / 5,
                                (book, entries) -> book.post(entries, 1),
                                Shape.WIDE,
                                Shape.DEEP),
                        writing("post-bulk", STORED, ServedBook::fill, ALL_SHAPES),
                        writing("watch", STORED, HttpCorners::watch, Shape.WIDE, Shape.NESTED),
                        reading("point-read", REQUESTS, HttpCorners::readEach, ALL_SHAPES),
                        reading("status", REQUESTS, often("api/status", "\"recordsRead\":(\\d+)"), Shape.DEEP),
                        reading(
                                "metrics",
                                REQUESTS,
                                often("metrics", "\nweir_step_records_out_total.step=\"entries\". (\\d+)"),
                                Shape.DEEP),
                        reading("listing", STORED, HttpCorners::listTwoPages, ALL_SHAPES),
                        reading("keys", STORED, HttpCorners::findKey, Shape.WIDE, Shape.DEEP),
                        reading("tables", STORED, HttpCorners::listTables, Shape.WIDE, Shape.DEEP),
                        reading("sql", STORED, HttpCorners::queryLast, ALL_SHAPES))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<Feature<Use>> writing(String name, long usual, Requests requests, Shape... others) {
        return Entries.features(name, usual, shape -> new Use(shape, false, requests), others);
    }

    private static Stream<Feature<Use>> reading(String name, long usual, Requests requests, Shape... others) {
        return Entries.features(name, usual, shape -> new Use(shape, true, requests), others);
    }

    @Override
    public List<Corner> corners(Feature<Use> feature) {
        List<Corner> corners = new ArrayList<>(Entries.corners(feature.job().shape(), false));
        if (feature.job().shape() == Shape.PLAIN && (!feature.job().reads() || feature.events() == REQUESTS)) {
            corners.add(Corner.MANY_WORKERS);
        }
        return corners;
    }

    @Override
    protected Cost run(Use use, Corner corner, long events, Path folder) throws Exception {
        Entries entries = new Entries(use.shape(), corner, events);
        if (!use.reads()) {
            try (ServedBook book = new ServedBook(entries, folder)) {
                Cost cost = Cost.of(() -> use.requests().make(book, entries));
                require(book.recordsRead(), events);
                return cost;
            }
        }
        ServedBook book = filled.get(entries);
        if (book == null) {
            book = new ServedBook(entries, folder.resolveSibling("book-" + filled.size()));
            filled.put(entries, book);
            book.fill(entries);
        }
        return timeSecond(use, book, entries);
    }

    /** The first query also starts the process that answers it. */
    private static Cost timeSecond(Use use, ServedBook book, Entries entries) throws Exception {
        use.requests().make(book, entries);
        return Cost.timeOf(() -> use.requests().make(book, entries));
    }

    @Override
    public void close() {
        filled.values().forEach(ServedBook::close);
    }

    private static void watch(ServedBook book, Entries entries) throws Exception {
        Iterator<String> lines = book.follow("api/changes/" + Book.LATEST);
        require(lines.next().indexOf("event: ready"), 0);
        Thread sender = Trial.inBackground(() -> book.fill(entries));
        String last = "\"id\":" + (entries.count() - 1) + ",";
        while (!lines.next().contains(last)) {
            // The stream of a job that has failed ends, and then there is no next line.
        }
        sender.join();
    }

    private static void readEach(ServedBook book, Entries entries) throws IOException {
        for (long id = 0; id < entries.count(); id++) {
            String row = book.get("api/states/" + Book.LATEST + "/" + entries.account(id));
            if (Entries.numberIn(row, "\"id\":(\\d+)") < id) {
                throw new IllegalStateException("The entry " + id + " is later than " + row + ".");
            }
        }
    }

    /** As many requests as there are entries, whose number each answer must give. */
    private static Requests often(String path, String pattern) {
        return (book, entries) -> {
            for (long request = 0; request < entries.count(); request++) {
                require(Entries.numberIn(book.get(path), pattern), entries.count());
            }
        };
    }

    private static void listTwoPages(ServedBook book, Entries entries) throws IOException {
        long limit = Math.min(100, entries.count() / 2);
        String path = "api/states/" + Book.ENTRIES + "?limit=" + limit;
        Page first = Json.of(Page.class).read(book.get(path));
        Page second = Json.of(Page.class)
                .read(book.get(path + "&after=" + first.next().orElseThrow()));
        require(
                Stream.of(first, second)
                        .flatMap(page -> page.rows().stream())
                        .distinct()
                        .count(),
                2 * limit);
    }

    private static void findKey(ServedBook book, Entries entries) throws IOException {
        String found = book.get("api/keys?limit=1&key=" + entries.account(0));
        require(occurrences("\"_key\":", found), 2L * entries.shape().steps);
    }

    private static void listTables(ServedBook book, Entries entries) throws IOException {
        require(occurrences("\"booked\"", book.get("api/tables")), 2L * entries.shape().steps);
    }

    private static void queryLast(ServedBook book, Entries entries) throws IOException {
        String row = book.send("api/sql", "from " + Book.ENTRIES + " order by id desc limit 1");
        require(Entries.numberIn(row, "\"id\":(\\d+)"), entries.count() - 1);
    }

    private static long occurrences(String part, String text) {
        return Pattern.compile(part).matcher(text).results().count();
    }

    record Page(List<RawJson> rows, Optional<String> next) {}
}
