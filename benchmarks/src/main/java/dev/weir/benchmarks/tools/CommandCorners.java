package dev.weir.benchmarks.tools;

import static dev.weir.benchmarks.tools.Entries.require;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.CornersTrial;
import dev.weir.benchmarks.corners.Cost;
import dev.weir.benchmarks.corners.Feature;
import dev.weir.benchmarks.tools.Book.Shape;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.engine.Weir;
import dev.weir.parquet.ParquetSource;
import dev.weir.sql.StateTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The corners of the {@code weir} command. A figure covers a whole process. */
public final class CommandCorners extends CornersTrial<CommandCorners.Call> {
    private static final long USUAL = 50_000;
    private static final Shape[] ALL_SHAPES = {Shape.WIDE, Shape.NESTED, Shape.DEEP};
    private static final long WEIGH_EVERY_MILLIS = 10;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String PRINTED = "printed.txt";
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(.+)}");
    private static final String RUN = " shape={shape} output=out.jsonl --workers={workers} --on-error={on-error}";
    private static final String BOOK = " {book.jar} shape={shape} input={in.jsonl}";
    private static final String TABLE = " --state={state} " + Book.ENTRIES;

    /** @param line the command's arguments, in which {@code {name}} stands for a setting or for one of the {@link BookFiles} */
    public record Call(Shape shape, String line, Check check) {}

    /** Fails unless the command has done its work. */
    interface Check {
        void verify(Entries entries, Path work, String printed) throws Exception;
    }

    private final Path module = Path.of(System.getProperty("benchmarks.folder"));

    @Override
    public List<Feature<Call>> features() {
        Check wroteAll = CommandCorners::wroteLines;
        Check importedAll = prints("Imported ([\\d,]+) row", Entries::count);
        return Stream.of(
                        call("run-jsonl", USUAL, "run {book.jar} input={in.jsonl}" + RUN, wroteAll, ALL_SHAPES),
                        call("run-csv", USUAL, "run {book.jar} input={in.csv}" + RUN, wroteAll, Shape.WIDE),
                        call("run-java", USUAL, "run {Book.java} input={in.jsonl}" + RUN, wroteAll),
                        call(
                                "explain",
                                USUAL,
                                "explain" + BOOK + " output=out.jsonl",
                                prints("(\\d+)  kept", entries -> 3L + entries.shape().steps),
                                Shape.DEEP),
                        call(
                                "sql",
                                USUAL,
                                "sql --state={state} --format=json 'from " + Book.ENTRIES
                                        + " order by id desc limit 1'",
                                prints("\"id\":(\\d+)", entries -> entries.count() - 1),
                                ALL_SHAPES),
                        call(
                                "list",
                                USUAL,
                                "state list --state={state} --format=json",
                                prints(Book.ENTRIES + ".*\"rows\":(\\d+)", Entries::count),
                                Shape.DEEP),
                        call(
                                "get",
                                USUAL,
                                "state get --format=json" + TABLE + " {key}",
                                (entries, work, printed) ->
                                        require(printed.lines().count(), ofFirstKey(entries)),
                                Shape.WIDE,
                                Shape.DEEP),
                        call(
                                "export-jsonl",
                                USUAL,
                                "state export" + TABLE + " out.jsonl",
                                wroteAll,
                                Shape.WIDE,
                                Shape.NESTED),
                        call(
                                "export-parquet",
                                USUAL,
                                "state export" + TABLE + " out.parquet",
                                CommandCorners::wroteParquet,
                                Shape.NESTED),
                        call(
                                "import-jsonl",
                                USUAL,
                                "state import --replace" + TABLE + " {rows.jsonl}",
                                importedAll,
                                Shape.WIDE,
                                Shape.NESTED),
                        call(
                                "import-parquet",
                                USUAL,
                                "state import --replace" + TABLE + " {rows.parquet}",
                                importedAll,
                                Shape.WIDE),
                        call(
                                "delete",
                                USUAL,
                                "state delete --yes" + TABLE + " {key}",
                                prints("Deleted ([\\d,]+) rows? of " + Book.ENTRIES, CommandCorners::ofFirstKey),
                                Shape.DEEP),
                        call(
                                "check",
                                USUAL,
                                "state check --state={state}",
                                (entries, work, printed) -> require(printed.indexOf("The state in "), 0),
                                Shape.DEEP),
                        call("backup", USUAL, "state backup --state={state} copy", CommandCorners::copiedAll),
                        call(
                                "retry",
                                USUAL / 10,
                                "state retry --state={rejected}" + BOOK + " output=out.jsonl",
                                prints("([\\d,]+) records passed", Entries::count)))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<Feature<Call>> call(String name, long usual, String line, Check check, Shape... others) {
        return Entries.features(name, usual, shape -> new Call(shape, line, check), others);
    }

    @Override
    public List<Corner> corners(Feature<Call> feature) {
        return switch (feature.name()) {
            case "explain", "explain-150" -> List.of(Corner.TINY);
            case "run-java" -> List.of(Corner.PLAIN, Corner.TINY);
            case "run-csv", "export-parquet", "import-parquet" -> List.of(Corner.PLAIN, Corner.TENFOLD);
            default -> Entries.corners(feature.job().shape(), feature.name().equals("run-jsonl"));
        };
    }

    /** A process starts cold. But the command builds itself on first use, which must not be timed. */
    @Override
    protected void warmUp(Feature<Call> feature, Path folder) throws Exception {
        if (Files.notExists(folder.resolve(PRINTED))) {
            execute(List.of("--version"), folder);
        }
    }

    @Override
    protected Cost run(Call call, Corner corner, long events, Path work) throws Exception {
        Entries entries = new Entries(call.shape(), corner, events);
        BookFiles files = new BookFiles(entries, work.resolveSibling(call.shape() + "-" + corner + "-" + events));
        List<String> arguments = new ArrayList<>();
        for (MatchResult word : WORD.matcher(call.line()).results().toList()) {
            arguments.add(word.group(1) != null ? word.group(1) : filled(word.group(), files, work));
        }
        Cost cost = execute(arguments, work);
        call.check().verify(entries, work, Files.readString(work.resolve(PRINTED)));
        return cost;
    }

    private String filled(String word, BookFiles files, Path work) throws IOException, InterruptedException {
        Matcher name = PLACEHOLDER.matcher(word);
        if (!name.find()) {
            return word;
        }
        Entries entries = files.entries();
        Object value = switch (name.group(1)) {
            case "shape" -> entries.shape();
            case "key" -> entries.account(0);
            case "workers" -> entries.corner().workers();
            case "on-error" -> entries.corner().onError() == OnError.STOP ? "stop" : "set-aside";
            case "Book.java" ->
                module.resolve("src/main/java/" + Book.class.getName().replace('.', '/') + ".java");
            default -> files.get(name.group(1), work);
        };
        return word.substring(0, name.start()) + value;
    }

    private Cost execute(List<String> arguments, Path work) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        module.resolveSibling("weir").toString())
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve(PRINTED).toFile());
        command.command().addAll(arguments);
        long start = System.nanoTime();
        Process process = command.start();
        long peakRssBytes = 0;
        while (!process.waitFor(WEIGH_EVERY_MILLIS, TimeUnit.MILLISECONDS)) {
            peakRssBytes = Math.max(peakRssBytes, peakRssBytes(process));
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                process.destroyForcibly();
            }
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException("The command has ended with status " + process.exitValue() + ": "
                    + Files.readString(work.resolve(PRINTED)));
        }
        return new Cost(System.nanoTime() - start, OptionalLong.empty(), OptionalLong.of(peakRssBytes));
    }

    private static long peakRssBytes(Process process) {
        try {
            return Trial.peakRssBytes(process.toHandle());
        } catch (IOException | NoSuchElementException hasEnded) {
            return 0;
        }
    }

    private static Check prints(String pattern, ToLongFunction<Entries> expected) {
        return (entries, work, printed) -> require(Entries.numberIn(printed, pattern), expected.applyAsLong(entries));
    }

    private static long ofFirstKey(Entries entries) {
        return entries.countOf(entries.account(0));
    }

    private static void wroteLines(Entries entries, Path work, String printed) throws IOException {
        try (Stream<String> lines = Files.lines(work.resolve("out.jsonl"))) {
            require(lines.count(), entries.count());
        }
    }

    private static void wroteParquet(Entries entries, Path work, String printed) throws InterruptedException {
        Dataflow reading = (p, params) -> p.read("rows", ParquetSource.of(work.resolve("out.parquet"), Id.class))
                .keyBy(row -> 0)
                .count("rows_read");
        require(Weir.run(reading, Options.stateIn(work.resolve("reading"))).recordsRead(), entries.count());
    }

    private static void copiedAll(Entries entries, Path work, String printed) {
        try (StateTables copy = StateTables.read(work.resolve("copy"))) {
            require(
                    copy.sql("select max(id) as id from " + Book.ENTRIES)
                            .toList(Id.class)
                            .get(0)
                            .id(),
                    entries.count() - 1);
        }
    }

    record Id(long id) {}
}
