package dev.weir.flow.model;

import static java.util.Objects.requireNonNull;

import dev.weir.Pipeline;
import dev.weir.core.build.Wiring;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.core.steps.Steps;
import dev.weir.error.PipelineException;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnSchema;
import dev.weir.flow.row.FlowStream;
import dev.weir.flow.row.Payload;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.service.Services;
import dev.weir.flow.service.Shipped;
import dev.weir.flow.step.ComputationStep;
import dev.weir.flow.step.Passthrough;
import dev.weir.flow.step.SourceStep;
import dev.weir.flow.step.Throttle;
import dev.weir.flow.step.WatermarkStrategy;
import dev.weir.state.TimeDomain;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns each computation into steps, in the order that the {@link Graph} gives, and then closes the loops. */
final class Compiler {
    private final FlowSpec spec;
    private final Graph graph;
    private final Pipeline pipeline;
    private final Services services;
    private final boolean needsEventTime;
    private final Map<String, EventStream<Row>> streams = new LinkedHashMap<>();
    private final Map<String, Wiring> steps = new HashMap<>();
    private final IdentityHashMap<ProcessFunction, Shipped<ProcessFunction>> functions = new IdentityHashMap<>();
    private final List<Runnable> loops = new ArrayList<>();

    Compiler(FlowSpec spec, Graph graph, Pipeline pipeline) {
        this.spec = spec;
        this.graph = graph;
        this.pipeline = pipeline;
        this.services = spec.services();
        this.needsEventTime = spec.computations.values().stream()
                .flatMap(computation -> computation.timers.stream())
                .anyMatch(timers -> timers.clock() == TimeDomain.EVENT_TIME);
    }

    Map<String, EventStream<Row>> compile() {
        graph.order().forEach(computation -> ComputationException.within(computation, () -> add(computation)));
        loops.forEach(Runnable::run);
        return Collections.unmodifiableMap(streams);
    }

    private void add(ComputationSpec computation) {
        Layout layout = new Layout(spec, computation);
        Signature signature = layout.signature();
        if (computation.function == null && !(computation.timers.isEmpty() && computation.visitors.isEmpty())) {
            throw new PipelineException("It has no function for its timers or visitors to call. Leave them out.");
        } else if (computation.source == null && !computation.watermarks.equals(WatermarkStrategy.NONE)) {
            throw new PipelineException("Only a source computation can have a watermark_strategy."
                    + " Move it there, or call setEventTimestamp in the function.");
        } else if (computation.source == null) {
            addKeyed(computation, signature, layout);
            return;
        } else if (!computation.timers.isEmpty()) {
            throw new PipelineException(
                    "A source computation cannot have timers. Set them in the computation after it.");
        }
        addSource(computation, signature, layout, computation.source.rows().apply(pipeline));
        computation.outputs.forEach(id -> streams.put(id, throttled(computation, id)));
    }

    private void addSource(ComputationSpec computation, Signature signature, Layout layout, EventStream<Row> rows) {
        WatermarkStrategy strategy = computation.watermarks;
        ProcessFunction function = computation.function;
        // A name begins with the step's kind, by which stored rejected records find their way back.
        String timing = "withTimestamps (" + computation.id + ")";
        if (function == null) {
            WatermarkStrategy.Assigner assigner =
                    strategy.assignerFor(signature.inputs().get(0), needsEventTime);
            EventStream<Row> timed =
                    rows.withTimestampMillis(row -> assigner.secondsOf(row, 0) * 1000, strategy.policy());
            passThrough(signature, List.of(Wiring.named(timing, timed)));
            return;
        }
        List<WatermarkStrategy.Assigner> assigners = signature.outputs().stream()
                .map(output -> strategy.assignerFor(output, needsEventTime))
                .toList();
        if (ComputationStep.takesRows(function) && signature.states().isEmpty()) {
            SourceStep step = new SourceStep(signature, shipped(function), assigners, services);
            EventStream<SourceStep.Result> results = Wiring.stateless(
                            computation.id, rows, step, List.of(services, step.function()))
                    .<SourceStep.Result>output(StepContext.MAIN)
                    .withTimestampMillis(SourceStep.Result::millis, strategy.policy());
            publish(
                    signature,
                    Wiring.stateless(
                            computation.id,
                            Wiring.named(timing, results),
                            SourceStep.dealing(signature.outputs().size()),
                            List.of()));
        } else {
            EventStream<Row> timed = rows.withTimestampMillis(row -> System.currentTimeMillis(), Duration.ZERO);
            addFunction(
                    computation,
                    function,
                    signature,
                    layout,
                    List.of(gathered(computation.id, Wiring.named(timing, timed))),
                    new ComputationStep.SourceTime(assigners, strategy.policy().delay()));
        }
    }

    private void addKeyed(ComputationSpec computation, Signature declared, Layout layout) {
        // A step's inputs are numbered as listed, so those that close a loop must come last.
        List<FlowStream<?>> inputs = declared.inputs().stream()
                .sorted(Comparator.comparing(input -> !streams.containsKey(input.getStreamId())))
                .toList();
        Signature signature = declared.withInputs(inputs);
        List<KeyedStream<Object, Row>> ready = inputs.stream()
                .filter(input -> streams.containsKey(input.getStreamId()))
                .map(input -> keyed(computation, input, throttled(computation, input.getStreamId())))
                .toList();
        Wiring step = computation.function == null
                ? addPassthrough(signature, ready)
                : addFunction(computation, computation.function, signature, layout, ready, null);
        IntStream.range(ready.size(), inputs.size())
                .forEach(index -> loops.add(() -> ComputationException.within(computation, () -> {
                    String id = inputs.get(index).getStreamId();
                    step.feedBack(
                            index,
                            keyed(computation, inputs.get(index), requireNonNull(streams.get(id))),
                            !graph.comesOfTimers(id, computation));
                })));
    }

    private static KeyedStream<Object, Row> keyed(
            ComputationSpec computation, FlowStream<?> input, EventStream<Row> rows) {
        GroupBy key = computation.key;
        StatelessStep step = Steps.keyBy(key.keysOf(input), key.keyType());
        return Wiring.stateless(computation.id + " (group_by_schema)", rows, step, List.of())
                .keyedOutput(StepContext.MAIN, key.keyType(), input.getSchema().rowType());
    }

    private static KeyedStream<Integer, Row> gathered(String step, EventStream<Row> rows) {
        return Wiring.named("keyBy (one key for " + step + ")", rows.keyBy(row -> 0, DataType.INT));
    }

    private Wiring addFunction(
            ComputationSpec computation,
            ProcessFunction function,
            Signature signature,
            Layout layout,
            List<? extends KeyedStream<?, Row>> inputs,
            ComputationStep.@Nullable SourceTime sourceTime) {
        String name = Names.of(computation.id);
        List<String> timerTables = computation.timerIds().stream()
                .map(id -> Names.of(computation.id, id))
                .toList();
        ComputationStep step = new ComputationStep(
                name,
                signature,
                shipped(function),
                layout.homes(),
                timerTables,
                layout.visitors(),
                sourceTime,
                services);
        List<Wiring> joined = computation.joins.stream()
                .map(join -> requireNonNull(steps.get(join.computation())))
                .distinct()
                .toList();
        Wiring wiring = Wiring.keyed(name, inputs, joined, step, List.of(services, step.function()));
        wiring.writeTo(step.bindings());
        steps.put(computation.id, wiring);
        publish(signature, wiring);
        return wiring;
    }

    private Shipped<ProcessFunction> shipped(ProcessFunction function) {
        return functions.computeIfAbsent(function, Shipped::new);
    }

    private void publish(Signature signature, Wiring step) {
        List<EventStream<Row>> outputs = numbered(step, signature.outputs());
        IntStream.range(0, outputs.size())
                .forEach(index -> streams.put(signature.outputs().get(index).getStreamId(), outputs.get(index)));
    }

    private static List<EventStream<Row>> numbered(Wiring step, List<FlowStream<?>> streams) {
        return IntStream.range(0, streams.size())
                .mapToObj(index -> step.output(
                        Integer.toString(index), streams.get(index).getSchema().rowType()))
                .toList();
    }

    private Wiring addPassthrough(Signature signature, List<KeyedStream<Object, Row>> inputs) {
        Wiring step = Wiring.keyed(
                Names.of(signature.id()),
                inputs,
                List.of(),
                new Passthrough(signature.inputs().size()),
                List.of());
        passThrough(signature, numbered(step, signature.inputs()));
        return step;
    }

    /** Each output gets the rows of the inputs that it depends on. */
    private void passThrough(Signature signature, List<EventStream<Row>> inputs) {
        for (FlowStream<?> output : signature.outputs()) {
            Set<String> parents = signature.dependencies().getOrDefault(output.getStreamId(), Set.of());
            streams.put(
                    output.getStreamId(),
                    IntStream.range(0, inputs.size())
                            .filter(index -> parents.contains(
                                    signature.inputs().get(index).getStreamId()))
                            .mapToObj(index -> projected(
                                    inputs.get(index), signature.inputs().get(index), output))
                            .reduce(EventStream::merge)
                            .orElseThrow(
                                    () -> new PipelineException("No input leads to its output '" + output + "'.")));
        }
    }

    /** Matches columns by name. One that the input lacks is null. */
    private static EventStream<Row> projected(EventStream<Row> rows, FlowStream<?> input, FlowStream<?> output) {
        TableSchema from = input.getSchema();
        TableSchema to = output.getSchema();
        if (from.equals(to)) {
            return rows;
        }
        List<String> shared = to.getColumns().stream()
                .map(ColumnSchema::name)
                .filter(name -> from.findColumn(name) >= 0)
                .toList();
        for (ColumnSchema column : to.getColumns()) {
            if (shared.contains(column.name())
                    ? from.getColumnType(from.indexOf(column.name())) != column.type()
                    : column.required()) {
                throw new PipelineException("The stream '" + output + "' needs the column " + column + ", but '" + input
                        + "' has " + from + ".");
            }
        }
        EventStream<Row> matched = rows.map(row -> {
            @Nullable Object[] cells = new Object[to.getColumnsCount()];
            shared.forEach(name -> cells[to.indexOf(name)] = row.get(from.indexOf(name)));
            return to.rowOf(new Payload(to, to.rowType().create(cells)));
        });
        return Wiring.named("map (" + input + " to " + output + ")", matched).as(to.rowType());
    }

    private EventStream<Row> throttled(ComputationSpec computation, String streamId) {
        EventStream<Row> rows = requireNonNull(streams.get(streamId));
        RowType type = requireNonNull(spec.streams.get(streamId)).getSchema().rowType();
        for (ComputationSpec.Throttler throttler : computation.throttlers) {
            String name = Names.of(computation.id, streamId, throttler.countsBytes() ? "bytes_throttle" : "throttle");
            KeyedStep step = Throttle.step(name, type, throttler.id(), throttler.countsBytes(), services);
            rows = Wiring.keyed(name, List.of(gathered(name, rows)), List.of(), step, List.of(services))
                    .output(StepContext.MAIN, type);
        }
        return rows;
    }
}
