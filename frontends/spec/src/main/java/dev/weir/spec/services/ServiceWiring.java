package dev.weir.spec.services;

import static java.util.Objects.requireNonNull;

import dev.weir.function.Expander;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.spec.block.Call;
import dev.weir.spec.block.Flush;
import dev.weir.spec.block.InRange;
import dev.weir.spec.block.Unsigned;
import dev.weir.spec.block.Update;
import dev.weir.spec.block.WindowUpdate;
import dev.weir.spec.read.Value;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.window.Windows;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one service in the typed API. */
final class ServiceWiring {
    private static final String WHY_LIVE = "A service reads another's state as it is at that moment.";

    private final Service service;
    private final Wiring wiring;
    private int readingSteps;
    private @Nullable KeyedStream<Object, Object> updated;

    ServiceWiring(Service service, Wiring wiring) {
        this.service = service;
        this.wiring = wiring;
    }

    void define() {
        Records records = transform(merged(), service.transforms, false);
        if (service.assignTimestamp.isPresent()) {
            records = stamp(records, service.assignTimestamp.get());
        }
        records = transform(records, service.windowTransforms, false);
        if (service.partition.isPresent()) {
            records = partition(records);
        }
        if (service.flush.isPresent()) {
            records = flush(service.flush.get());
        }
        for (Service.End sink : service.sinks) {
            wiring.write(sink, transform(records, sink.transforms(), false));
        }
    }

    /** What update-state emits. */
    KeyedStream<Object, Object> updated() {
        return requireNonNull(updated);
    }

    private Records merged() {
        Records merged = read(service.sources.get(0));
        for (Service.End source : service.sources.subList(1, service.sources.size())) {
            Records first = merged;
            Records next = read(source);
            if (!next.type().equals(first.type())) {
                throw source.id()
                        .error("This source gives " + Signature.show(next.type()) + ", but the first gives "
                                + Signature.show(first.type()) + ". Map them to one type in their transforms.");
            }
            merged = source.id().within(() -> first.merge(next));
        }
        return merged;
    }

    private Records read(Service.End source) {
        return transform(wiring.read(service, source), source.transforms(), false);
    }

    private Records transform(Records input, List<Step> steps, boolean keyed) {
        Records records = input;
        for (Step step : steps) {
            Records before = records;
            records = step.run.within(() -> transform(before, step, keyed));
        }
        return records;
    }

    @SuppressWarnings("unchecked")
    private Records transform(Records records, Step step, boolean keyed) {
        Type result = signature(step).resultFor(records.type());
        if (step.borrowed.isEmpty()) {
            return new Records(
                    records.stream().mapMulti((Expander<Object, Object>)
                            wiring.recipeOf(step).create()),
                    result);
        }
        Call call = call(step, List.of());
        KeyedStream<Object, Object> input = withCopies(keyed ? keyed(records) : records.gathered(step.name()), step);
        return new Records(input.process(service.stepName("read_" + ++readingSteps), () -> new Update(call)), result);
    }

    @SuppressWarnings("unchecked")
    private Records stamp(Records records, Step step) {
        Type type = signature(step).resultFor(records.type());
        return step.run.within(() -> new Records(
                records.stream()
                        .withTimestampMillis(
                                (LongMapper<Object>) wiring.recipeOf(step).create(), watermark()),
                type));
    }

    private WatermarkPolicy watermark() {
        Value settings = service.window.get("watermark");
        WatermarkPolicy policy = WatermarkPolicy.delayedBy(
                settings.find("grace-period").map(Value::duration).orElse(Duration.ZERO));
        return settings.find("idleness")
                .map(Value::duration)
                .map(idle -> policy.withIdleTimeout(idle).withClockAdvanceAfter(idle))
                .orElse(policy);
    }

    private Records partition(Records input) {
        KeyedStream<Object, Object> grouped = service.assignKey
                .map(step -> step.run.within(() -> keyBy(input, step)))
                .orElseGet(() -> service.partition.within(() -> input.gathered(service.stepName("update"))));
        Records records = transform(new Records(grouped, input.type()), service.keyedTransforms, true);
        return service.updateState.map(step -> update(records, step)).orElse(records);
    }

    @SuppressWarnings("unchecked")
    private KeyedStream<Object, Object> keyBy(Records records, Step step) {
        Type key = signature(step).resultFor(records.type());
        Mapper<Object, Object> keyOf =
                (Mapper<Object, Object>) wiring.recipeOf(step).create();
        for (State state : service.states) {
            Type wanted = state.keyType.in(wiring.compiled);
            if (!wanted.equals(key)) {
                throw signature(step)
                        .error("This gives " + Signature.show(key) + " as the key, but the state '" + state.name
                                + "' has keys of " + Signature.show(wanted) + ". Make them the same.");
            }
            Unsigned range = state.keyType.range();
            if (range != null) {
                keyOf = new InRange(step.name(), "_key", range, keyOf);
            }
        }
        return records.keyBy(keyOf, key);
    }

    private Records update(Records records, Step step) {
        Type result = signature(step).resultFor(records.type());
        if (service.flush.isPresent() && !signature(step).isVoid()) {
            throw signature(step).error("The results of this service come from its flush. Make this method void.");
        }
        Call call = call(step, service.states);
        KeyedStream<Object, Object> input = withCopies(step.run.within(() -> keyed(records)), step);
        String name = service.stepName("update");
        updated = service.window.isPresent()
                ? service.window.within(() -> input.window(windows()).process(name, () -> new WindowUpdate(call)))
                : service.partition.within(() -> input.process(name, () -> new Update(call)));
        return new Records(updated, result);
    }

    @SuppressWarnings("unchecked")
    private Records flush(Step step) {
        Type result = signature(step).resultFor(void.class);
        Call call = call(step, service.states);
        Duration size = size();
        var shares = Records.gathered(service.stepName("flush"), updated().side(Flush.shares(call.own())));
        return new Records(
                step.run.within(
                        () -> withCopies(shares, step).process(service.stepName("flush"), () -> new Flush(call, size))),
                result);
    }

    private Windows windows() {
        return Windows.sliding(
                size(),
                service.window.get("sliding").find("slide").map(Value::duration).orElseGet(this::size));
    }

    private Duration size() {
        return service.window
                .find("sliding")
                .orElse(service.window.get("tumbling"))
                .get("duration")
                .duration();
    }

    private <T> KeyedStream<Object, T> withCopies(KeyedStream<Object, T> stream, Step step) {
        KeyedStream<Object, T> fed = stream;
        for (State state : step.borrowed) {
            fed = fed.withLiveSideInput(wiring.tableOf(state).copy(), wiring.changesOf(state, step.run), WHY_LIVE);
        }
        return fed;
    }

    private Call call(Step step, List<State> own) {
        return new Call(
                wiring.recipeOf(step),
                own.stream().map(wiring::tableOf).toList(),
                step.borrowed.stream().map(wiring::tableOf).toList(),
                step.mentionsKey());
    }

    private Signature signature(Step step) {
        return new Signature(step, Code.load(step.className, wiring.compiled));
    }

    @SuppressWarnings("unchecked")
    private static KeyedStream<Object, Object> keyed(Records records) {
        return ((KeyedStream<Object, Object>) records.stream()).as(Records.dataType(records.type()));
    }
}
