package dev.weir.benchmarks.weir;

import static java.time.Duration.ofSeconds;

import dev.weir.benchmarks.corners.Feature;
import dev.weir.benchmarks.weir.TypedCorners.Steps;
import dev.weir.function.FunctionFactory;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.stream.Aggregate;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.Entry;
import dev.weir.stream.EventStream;
import dev.weir.stream.Gathered;
import dev.weir.stream.KeyedState;
import dev.weir.stream.KeyedStream;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import dev.weir.window.WindowResult;
import dev.weir.window.Windows;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A small job on each feature of the typed API. */
final class TypedFeatures {
    private static final long MANY = 100_000;
    private static final long FEW = 2_000;
    private static final int STEPS = 150;
    private static final Duration SPAN = FeatureFunctions.SPAN;
    private static final Windows TUMBLING = Windows.tumbling(SPAN);
    private static final Windows SLIDING = Windows.sliding(SPAN, SPAN.dividedBy(4));
    private static final String WHY = "only the sum is checked";
    private static final RowType WIDE = wide(200);

    record Tree(long id, Optional<String> label, List<Branch> branches) {}

    record Branch(String name, List<Long> leaves) {}

    static final List<Feature<Steps>> ALL = List.of(
            function("value", FeatureFunctions.Value::new),
            function("list", FeatureFunctions.Listed::new),
            function("set", FeatureFunctions.Members::new),
            function("map", FeatureFunctions.Mapped::new),
            function("multimap", FeatureFunctions.Multimapped::new),
            function("ordered-list", FeatureFunctions.Ordered::new),
            function("combining", FeatureFunctions.Combined::new),
            function("map-expiry", FeatureFunctions.Expiring::new),
            of("two-inputs", in -> in.process("step", in, FeatureFunctions.Both::new)),
            function("timer", FeatureFunctions.Timed::new),
            function("timer-family", FeatureFunctions.Family::new),
            of("expiry", in -> growth(in.count("step", FeatureFunctions.EXPIRY))),
            of("distinct", in -> ones(in.distinct("step", FeatureFunctions.EXPIRY))),
            of("fold", in -> in.fold("step", 0L, (count, event) -> count + 1).atEnd()),
            of("scan", in -> ones(in.enumerate("step"))),
            of("top", in -> aside(in.top("step", 10, Long::compare), in)),
            of("tumbling", in -> counts(in, TUMBLING)),
            of("sessions", in -> counts(in, Windows.sessions(ofSeconds(10)))),
            of(
                    "early-results",
                    in -> aside(
                            in.window(TUMBLING.withEarlyResultsPerEvent().withAllowedLateness(SPAN))
                                    .count("step"),
                            in)),
            of("calendar", in -> counts(in, Windows.calendar(ChronoUnit.DAYS, ZoneId.of("Europe/Berlin")))),
            of("sliding", in -> everyFourth(in.window(SLIDING).count("step"))),
            of(
                    "sliding-unmerged",
                    in -> everyFourth(in.window(SLIDING)
                            .aggregate("step", Aggregate.commutative(WHY, 0L, (Long count, Long event) -> count + 1)))),
            of("window-function", in -> in.window(TUMBLING).process("step", FeatureFunctions.PerWindow::new)),
            of(
                    "flush",
                    in -> in.window(TUMBLING)
                            .count("step")
                            .flush("all", TypedFeatures::addUp)
                            .as(Long.class)),
            of("interval-join", in -> in.join("step", in).between(SPAN, SPAN).leftOuter((left, right) -> 1L)),
            of(
                    "window-join",
                    in -> in.join("step", in.filter(time -> time % SPAN.toMillis() == 0))
                            .window(TUMBLING)
                            .leftOuter((left, right) -> 1L)),
            of("sliding-join", in -> aside(lonelyJoin(in, Windows.sliding(SPAN, SPAN.dividedBy(400))), in)),
            of("session-join", in -> aside(lonelyJoin(in, Windows.sessions(ofSeconds(10))), in)),
            of("sort", in -> ones(in.sortByTime("step"))),
            of(
                    "view",
                    in -> growth(in.count("step")
                            .map(count -> count - 1)
                            .filter(count -> count >= 0)
                            .map(count -> count + 1))),
            of(
                    "regroup",
                    in -> in.count("step")
                            .regroup(count -> count % 100)
                            .sum("sums", count -> count)
                            .atEnd()),
            of(
                    "state-join",
                    in -> in.count("left")
                            .join("step", in.count("right"), Long::min)
                            .atEnd()),
            of("key-count", in -> aside(in.count("counts").keyCount("step"), in)),
            of("singleton", in -> aside(in.count("counts").intoSingleton("step"), in)),
            of("threshold", in -> aside(in.count("counts").threshold("step", count -> count > 5, WHY), in)),
            of("look-up", in -> in.lookUp("step", in.count("counts").live(WHY), (event, count) -> 1L)),
            of(
                    "look-up-by-field",
                    in -> in.lookUp(
                            "step",
                            time -> time % 1000,
                            in.keyBy(time -> time % 1000).count("counts").live(WHY),
                            (event, count) -> 1L)),
            of("collect", in -> in.lookUp("step", in.collect("lists").live(WHY), (event, list) -> 1L)),
            of(
                    "side-input",
                    in -> in.withLiveSideInput(FeatureFunctions.SIDE, in.keyBy(time -> time % 1000), WHY)
                            .process("step", FeatureFunctions.SideReader::new)),
            of(
                    "async",
                    in -> in.mapAsync("step", time -> CompletableFuture.completedFuture(1L), AsyncOptions.defaults())
                            .as(Long.class)),
            of(
                    "async-thread",
                    in -> in.mapAsync(
                                    "step",
                                    time -> new CompletableFuture<Long>().completeOnTimeout(1L, 0, TimeUnit.SECONDS),
                                    AsyncOptions.defaults())
                            .as(Long.class)),
            of("splittable", in -> in.processSplittable("step", new FeatureFunctions.Singles())),
            of("nested", in -> ones(in.map(TypedFeatures::tree).sortByTime("step"))),
            new Feature<>(
                    "wide",
                    FEW,
                    in -> ones(in.map(TypedFeatures::wideRow).as(WIDE).sortByTime("step"))),
            of("stateless-150", in -> repeat(ones(in), (stream, step) -> stream.map(one -> one * one))),
            new Feature<>(
                    "keyed-150",
                    FEW,
                    in -> repeat(
                            ones(in), (stream, step) -> stream.process("step_" + step, FeatureFunctions.Relay::new))));

    private TypedFeatures() {}

    private static Feature<Steps> of(String name, Steps job) {
        return new Feature<>(name, MANY, job);
    }

    private static Feature<Steps> function(
            String name, FunctionFactory<StatefulFunction<Object, Long, Long>> function) {
        return of(name, in -> in.process("step", function));
    }

    private static KeyedStream<Object, Long> ones(KeyedStream<Object, ?> results) {
        return results.map(result -> 1L);
    }

    private static EventStream<Long> counts(KeyedStream<Object, Long> in, Windows windows) {
        return in.window(windows).count("step").map(WindowResult::value);
    }

    /** For a step whose results say nothing of the number of events. It runs, and the events are counted beside it. */
    @SuppressWarnings("UnusedVariable") // making the step has added it to the pipeline
    private static EventStream<Long> aside(Object step, KeyedStream<Object, Long> in) {
        return ones(in);
    }

    /** An inner join whose right side stays empty. */
    private static EventStream<Long> lonelyJoin(KeyedStream<Object, Long> in, Windows windows) {
        return in.join("step", in.filter(time -> false)).window(windows).inner((left, right) -> 1L);
    }

    /** Those of the sliding windows that do not overlap. */
    private static EventStream<Long> everyFourth(KeyedStream<Object, WindowResult<Long>> results) {
        return results.filter(result -> result.start().toEpochMilli() % SPAN.toMillis() == 0)
                .map(WindowResult::value);
    }

    /** What each change adds to a count. A deletion adds nothing. */
    private static EventStream<Long> growth(KeyedState<Object, Long> counts) {
        return counts.changes(WHY)
                .map(change ->
                        Math.max(0, change.after().orElse(0L) - change.before().orElse(0L)));
    }

    private static void addUp(Gathered<Object, Long> counts, Output<Long> out) {
        out.emit(counts.entries().stream().mapToLong(Entry::value).sum());
    }

    private static KeyedStream<Object, Long> repeat(
            KeyedStream<Object, Long> in,
            BiFunction<KeyedStream<Object, Long>, Integer, KeyedStream<Object, Long>> addStep) {
        KeyedStream<Object, Long> stream = in;
        for (int step = 0; step < STEPS; step++) {
            stream = addStep.apply(stream, step);
        }
        return stream;
    }

    private static Tree tree(long id) {
        return new Tree(
                id, Optional.of("label"), List.of(new Branch("a", List.of(id, id)), new Branch("b", List.of())));
    }

    private static RowType wide(int fields) {
        RowType.Builder type = RowType.builder();
        IntStream.range(0, fields).forEach(field -> type.field("field_" + field, DataType.LONG));
        return type.build();
    }

    private static Row wideRow(Long value) {
        Object[] values = new Object[WIDE.fields().size()];
        Arrays.fill(values, value);
        return WIDE.create(values);
    }
}
