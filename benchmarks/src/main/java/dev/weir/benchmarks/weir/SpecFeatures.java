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

    private static final long MANY = 50_000;
    private static final long FEW = 2_000;
    private static final int STEPS = 150;

    private static final String BY_KEY = "assign-key: {run: 'KEY_CLASS key(Event e) { return e.key(); }'}";
    private static final String ADD = "var row = counts(); long before = row.count; row.count++; row.update();";
    private static final String GROWTH = ADD + " return counts().count - before;";
    private static final String INCREMENT = "long before = counts().value; return counts().increment(1) - before;";

    private static final String LOOK_UP =
            "transforms: [" + transform("map", "long look(Event e) { return Math.min(1, seen(e.key()).count); }") + "]";
    private static final String ROWS_SUM =
            "long sum = 0; for (Rows rows = counts().rows(); rows.next(); ) { sum += rows.u32(\"count\"); } return sum;";

    /** Only the windows that do not overlap count. */
    private static final String SQL_SUM =
            "Rows sum = sql(\"select sum(count)::bigint as sum from counts\").rows(); sum.next();"
                    + " return window().start().getEpochSecond() % 40 == 0 ? sum.i64(\"sum\") : 0;";

    private static final String KEY = "{name = key; type = KEY_TYPE}";
    private static final String PASSTHROUGH = "computation_class_name = TPassthroughComputation";
    private static final String FUNCTION = """
            computation_class_name = TTransformCompanionComputation;
            parameters = {function_class = "%s"; internal_states = [count]}""".formatted(SpecCorners.Counter.class.getName());

    static final List<Feature<Text>> ALL = List.of(
            service("transforms", MANY, eachTransform()),
            service("row", MANY, keyed("counts", rowWith(""), "long", GROWTH)),
            service("ttl", MANY, keyed("counts", "{type: i64, ttl: 1h}", "long", INCREMENT)),
            service("one-value", MANY, "states: {counts: {type: i64}}, partition: {" + update("long", INCREMENT) + "}"),
            service("nested", MANY, nested()),
            service("wide", FEW, wide()),
            service("tumbling-flush", MANY, window("tumbling: {duration: 40s}", ROWS_SUM)),
            service("sliding-sql", MANY / 5, window("sliding: {duration: 40s, slide: 10s}", SQL_SUM)),
            lookUp("look-up", LOOK_UP),
            lookUp("keyed-look-up", "partition: {" + BY_KEY + ", " + LOOK_UP + "}"),
            service("stateless-150", MANY / 4, chainOfMaps()),
            chainOfServices("services-150", FEW / 10),
            flow("passthrough", MANY, 1, PASSTHROUGH),
            flow("function", MANY, 1, FUNCTION),
            flow("passthrough-150", FEW / 2, STEPS, PASSTHROUGH));

    private SpecFeatures() {}

    private static String eachTransform() {
        return transforms(transform("filter", "boolean keep(Event e) { return e.time() >= 0; }")
                + transform("filter-map", "Optional<Event> some(Event e) { return Optional.of(e); }")
                + transform("flat-map", "List<Event> all(Event e) { return List.of(e); }"));
    }

    private static String chainOfMaps() {
        return transforms(transform("map", "Event same(Event e) { return e; }").repeat(STEPS));
    }

    private static String nested() {
        String remember = "var last = counts(); last.recent = List.of(e, e); last.update(); ";
        return keyed("counts", rowWith(", recent: {type: list, items: {type: event}}"), "long", remember + GROWTH);
    }

    private static String wide() {
        return keyed("counts", rowWith(repeat(200, column -> ", column_" + column + ": {type: i64}")), "long", GROWTH);
    }

    private static Feature<Text> chainOfServices(String name, long events) {
        String topics = repeat(STEPS, step -> ", topic-" + (step + 1) + ": {schema: {value: {type: event}}}");
        String chain = repeat(STEPS, step -> {
            String body = keyed("counts" + step, "{type: i64}", "void", "counts" + step + "().increment(1);");
            return link("service-" + step, "topic-" + step, body, "topic-" + (step + 1));
        });
        return services(name, events, topics, chain + link("last", "topic-" + STEPS, transforms(""), "sum"));
    }

    private static Feature<Text> service(String name, long events, String body) {
        return services(name, events, "", link("only", "topic-0", body, "sum"));
    }

    private static Feature<Text> lookUp(String name, String reading) {
        String counter = "counter: {sources: [{id: topic-0}], " + keyed("counts", rowWith(""), "void", ADD) + "}, ";
        String reader = link("reader", "topic-0", "states: {seen: {from: counter.counts}}, " + reading, "sum");
        return services(name, MANY, "", counter + reader);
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
        return "%s: {sources: [{id: %s}], %s, sinks: [{id: %s}]},\n ".formatted(service, from, body, to);
    }

    /** These, and then one that gives each event's count. */
    private static String transforms(String first) {
        return "transforms: [" + first + transform("map", "long one(Event e) { return e.count(); }") + "]";
    }

    private static String rowWith(String moreColumns) {
        return "{type: arrow-row, properties: {count: {type: u32}" + moreColumns + "}}";
    }

    private static String transform(String operator, String method) {
        return "{operator: %s, run: '%s'},\n ".formatted(operator, method);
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
                        keyedState("counts", rowWith("")),
                        kind,
                        Corner.DISORDER.toMillis(),
                        BY_KEY,
                        update("void", ADD),
                        flush);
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
                step ->
                        "step_%1$d = {%3$s; group_by_schema = [%5$s]; input_stream_ids = [stream_%1$d]; output_stream_ids = [stream_%2$d]; %4$s};"
                                .formatted(step, step + 1, computation, step == steps - 1 ? sink : "", KEY));
        return new Feature<>(name, events, new Text("corner.yson", """
                {spec = {streams = {%s}; computations = {
                  reader = {
                    computation_class_name = TSwiftPassthroughOrderedSourceComputation;
                    source_streams = {feed = {source_class_name = java; parameters = {class = "%s"; parameters = {corner = "${corner}"}}}};
                    output_stream_ids = [stream_0]};
                  %s}}}""".formatted(
                        streams, SpecCorners.Events.class.getName(), chain)));
    }

    private static String repeat(int times, IntFunction<String> text) {
        return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
    }
}
