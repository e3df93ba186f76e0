package dev.weir.benchmarks.weir;

import dev.weir.benchmarks.corners.Corner;
import dev.weir.benchmarks.corners.Feature;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A small spec for each feature. In each, what reaches the sink adds up to the number of events. */
final class SpecFeatures {
    /** A spec in which {@code KEY_TYPE} stands for the keys' type, and {@code KEY_CLASS} for their class. */
    record Text(String fileName, String text) {
        String withKeysFor(Corner corner) {
            boolean strings = corner == Corner.LONG_KEYS;
            return text.replace("KEY_TYPE", strings ? "string" : fileName.endsWith(".yson") ? "int64" : "i64")
                    .replace("KEY_CLASS", strings ? "String" : "long");
        }
    }

    private static final long MANY = 100_000;
    private static final long FEW = 2_000;
    private static final int STEPS = 150;
    private static final String COUNT_ROW = "{type: arrow-row, properties: {count: {type: u32}}}";
    private static final String BY_KEY = "assign-key: {run: 'KEY_CLASS key(Event e) { return e.key(); }'}";
    private static final String ADD = "var row = counts(); long before = row.count; row.count++; row.update();";
    private static final String GROWTH = ADD + " return counts().count - before;";
    private static final String INCREMENT = "long before = counts().value; return counts().increment(1) - before;";
    private static final String ONES = transform("map", "long one(Event e) { return e.count(); }");
    private static final String READER = "states: {seen: {from: counter.counts}}, ";
    private static final String LOOK_UP = "transforms: ["
            + transform("map", "long look(Event e) { return Math.min(1, 1 + seen(e.key()).count); }") + "]";
    private static final String KEY = "{name = key; type = KEY_TYPE}";

    static final List<Feature<Text>> ALL = List.of(
            service(
                    "transforms",
                    MANY,
                    "transforms: ["
                            + String.join(
                                    ", ",
                                    transform("filter", "boolean keep(Event e) { return e.time() >= 0; }"),
                                    transform("filter-map", "Optional<Event> some(Event e) { return Optional.of(e); }"),
                                    transform("flat-map", "List<Event> all(Event e) { return List.of(e); }"),
                                    ONES)
                            + "]"),
            service("row", MANY, keyed("counts", COUNT_ROW, "long", GROWTH)),
            service("scalar", MANY, keyed("counts", "{type: i64}", "long", INCREMENT)),
            service("ttl", MANY, keyed("counts", "{type: i64, ttl: 1h}", "long", INCREMENT)),
            service("one-value", MANY, "states: {counts: {type: i64}}, partition: {" + update("long", INCREMENT) + "}"),
            service(
                    "nested",
                    MANY,
                    keyed(
                            "counts",
                            "{type: arrow-row, properties: {count: {type: u32}, recent: {type: list, items: {type: event}}}}",
                            "long",
                            "var last = counts(); last.recent = List.of(e, e); last.update(); " + GROWTH)),
            service(
                    "wide",
                    FEW,
                    keyed(
                            "counts",
                            "{type: arrow-row, properties: {count: {type: u32}"
                                    + repeat(200, column -> ", column_" + column + ": {type: i64}") + "}}",
                            "long",
                            GROWTH)),
            service(
                    "tumbling-flush",
                    MANY,
                    window(
                            "tumbling: {duration: 40s}",
                            "long sum = 0; for (Rows rows = counts().rows(); rows.next(); ) { sum += rows.u32(\"count\"); } return sum;")),
            service(
                    "sliding-sql",
                    MANY / 4,
                    window(
                            "sliding: {duration: 40s, slide: 10s}",
                            "Rows sum = sql(\"select sum(count)::bigint as sum from counts\").rows(); sum.next(); return window().start().getEpochSecond() % 40 == 0 ? sum.i64(\"sum\") : 0;")),
            lookUp("look-up", READER + LOOK_UP),
            lookUp("keyed-look-up", READER + "partition: {" + BY_KEY + ", " + LOOK_UP + "}"),
            service(
                    "stateless-150",
                    MANY,
                    "transforms: ["
                            + repeat(STEPS, step -> transform("map", "Event same(Event e) { return e; }") + ", ") + ONES
                            + "]"),
            services(
                    "services-150",
                    FEW,
                    repeat(STEPS, step -> ", topic-" + (step + 1) + ": {schema: {value: {type: event}}}"),
                    repeat(
                                    STEPS,
                                    step -> link(
                                                    "service-" + step,
                                                    "topic-" + step,
                                                    keyed(
                                                            "counts-" + step,
                                                            "{type: i64}",
                                                            "void",
                                                            "counts" + step + "().increment(1);"),
                                                    "topic-" + (step + 1))
                                            + ", ")
                            + link("last", "topic-" + STEPS, "transforms: [" + ONES + "]", "sum")),
            flow("passthrough", MANY, 1, passthrough(KEY)),
            flow(
                    "computed-key",
                    MANY,
                    1,
                    passthrough("{name = shard; type = uint64; expression = \"farm_hash(key) % 1000\"}")),
            flow(
                    "function",
                    MANY,
                    1,
                    "computation_class_name = TTransformCompanionComputation; group_by_schema = [" + KEY
                            + "]; parameters = {function_class = \"" + SpecCorners.Counter.class.getName()
                            + "\"; internal_states = [count]}"),
            flow("passthrough-150", FEW, STEPS, passthrough(KEY)));

    private SpecFeatures() {}

    private static Feature<Text> service(String name, long events, String body) {
        return services(name, events, "", link("only", "topic-0", body, "sum"));
    }

    private static Feature<Text> lookUp(String name, String reader) {
        return services(
                name,
                MANY,
                "",
                "counter: {sources: [{id: topic-0}], " + keyed("counts", COUNT_ROW, "void", ADD) + "}, "
                        + link("reader", "topic-0", reader, "sum"));
    }

    private static Feature<Text> services(String name, long events, String moreTopics, String services) {
        return new Feature<>(name, events, new Text("corner.yaml", """
                types:
                  event: {type: object, properties: {key: {type: KEY_TYPE}, time: {type: i64}, count: {type: i64}}}
                topics: {
                  topic-0: {schema: {value: {type: event}}, java: {class: %s, parameters: {corner: "${corner}"}}},
                  sum: {schema: {value: {type: i64}}, java: {class: %s}}%s}
                services: {%s}
                """.formatted(
                        SpecCorners.Events.class.getName(), SpecRunner.Sum.class.getName(), moreTopics, services)));
    }

    private static String link(String service, String from, String body, String to) {
        return "%s: {sources: [{id: %s}], %s, sinks: [{id: %s}]}\n ".formatted(service, from, body, to);
    }

    private static String transform(String operator, String method) {
        return "{operator: %s, run: '%s'}\n ".formatted(operator, method);
    }

    private static String keyed(String state, String value, String result, String body) {
        return keyedState(state, value) + ", partition: {" + BY_KEY + ", " + update(result, body) + "}";
    }

    private static String keyedState(String name, String value) {
        return "states: {%s: {type: keyed-state, properties: {key: {type: KEY_TYPE}, value: %s}}}"
                .formatted(name, value);
    }

    private static String update(String result, String body) {
        return "update-state: {run: '%s update(Event e) { %s }'}".formatted(result, body);
    }

    private static String window(String kind, String flush) {
        return """
                %s, window: {%s, watermark: {grace-period: %d}, assign-timestamp: {run: 'long time(Event e) { return e.time(); }'},
                  partition: {%s, %s}, flush: {run: 'long flush() { %s }'}}""".formatted(
                keyedState("counts", COUNT_ROW), kind, Corner.DISORDER.toMillis(), BY_KEY, update("void", ADD), flush);
    }

    /** A Flow spec with a chain of computations that are all alike. */
    private static Feature<Text> flow(String name, long events, int steps, String computation) {
        String streams = repeat(
                steps + 1,
                step -> "stream_%d = {schema = [%s; {name = time; type = int64}; {name = count; type = int64}]};"
                        .formatted(step, KEY));
        String sink =
                "sinks = {sum = {sink_class_name = java; input_stream_ids = [stream_%d]; parameters = {class = \"%s\"}}}"
                        .formatted(steps, RowSum.class.getName());
        String chain = repeat(
                steps,
                step -> "step_%1$d = {%3$s; input_stream_ids = [stream_%1$d]; output_stream_ids = [stream_%2$d]; %4$s};"
                        .formatted(step, step + 1, computation, step == steps - 1 ? sink : ""));
        return new Feature<>(name, events, new Text("corner.yson", """
                {spec = {streams = {%s}; computations = {
                  reader = {
                    computation_class_name = TSwiftPassthroughOrderedSourceComputation;
                    source_streams = {feed = {source_class_name = java; parameters = {class = "%s"; parameters = {corner = "${corner}"}}}};
                    output_stream_ids = [stream_0]};
                  %s}}}""".formatted(
                        streams, SpecCorners.Events.class.getName(), chain)));
    }

    private static String passthrough(String keyColumn) {
        return "computation_class_name = TPassthroughComputation; group_by_schema = [" + keyColumn + "]";
    }

    private static String repeat(int times, IntFunction<String> text) {
        return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
    }
}
