package dev.weir.spec.services;

import static java.util.Objects.requireNonNull;

import dev.weir.Pipeline;
import dev.weir.spec.block.Block;
import dev.weir.spec.block.StateTable;
import dev.weir.spec.compile.Compiled;
import dev.weir.spec.connect.Connector;
import dev.weir.spec.read.Value;
import dev.weir.stream.KeyedStream;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Joins services by their topics and states. A service is defined when another first needs what it writes. */
final class Wiring {
    final Compiled compiled;

    private final Model model;
    private final Pipeline pipeline;
    private final Map<String, String> parameters = new HashMap<>();
    private final Set<Service> begun = new HashSet<>();
    private final Map<Service, ServiceWiring> defined = new HashMap<>();
    private final Map<String, Records> sources = new HashMap<>();
    private final Set<Topic> stamped = new HashSet<>();
    private final Map<Topic, Records> written = new LinkedHashMap<>();

    Wiring(Model model, Compiled compiled, Pipeline pipeline) {
        this.model = model;
        this.compiled = compiled;
        this.pipeline = pipeline;
        model.root.get("parameters").entries().forEach((name, value) -> parameters.put(name, value.text()));
    }

    void defineAll() {
        model.services.values().forEach(service -> define(service, service.definition));
        written.forEach(this::deliver);
    }

    /** What a service gets from a topic: what services write to it, or else what its connector reads. */
    Records read(Service reader, Service.End source) {
        Topic topic = source.topic();
        List<Service> writers = model.services.values().stream()
                .filter(service -> uses(service.sinks, topic))
                .toList();
        if (!writers.isEmpty() && topic.connector().filter(Connector::isShared).isEmpty()) {
            writers.forEach(writer -> define(writer, source.id()));
            return requireNonNull(written.get(topic));
        }
        Connector connector = topic.connectorOr("input");
        // A source has one watermark, so a second service that assigns timestamps reads for itself.
        boolean again = reader.assignTimestamp.isPresent()
                && !stamped.add(topic)
                && connector.isRepeatable(topic.settings(connector));
        Type type = topic.type().in(compiled);
        return sources.computeIfAbsent(
                again ? reader.stepName(topic.step()) : topic.step(),
                step -> new Records(
                                connector.read(pipeline, step, topic.settings(connector), Records.dataType(type)), type)
                        .inRangeOf(topic));
    }

    void write(Service.End sink, Records records) {
        Records fitted = fit(records, sink).inRangeOf(sink.topic());
        written.merge(sink.topic(), fitted, (earlier, added) -> sink.id().within(() -> earlier.merge(added)));
    }

    KeyedStream<Object, Optional<Object>> changesOf(State state, Value reader) {
        return define(requireNonNull(model.services.get(state.service)), reader)
                .updated()
                .side(tableOf(state).changes());
    }

    StateTable tableOf(State state) {
        return new StateTable(
                state.table,
                Records.dataType(state.keyType.in(compiled)),
                Records.dataType(Code.load(state.storedClass(), compiled)),
                state.ttl.map(Value::duration).orElse(null),
                model.shared.contains(state));
    }

    Block.Recipe recipeOf(Step step) {
        return new Block.Recipe(
                Code.load(step.className, compiled).asSubclass(Block.class), step.name(), Map.copyOf(parameters));
    }

    private ServiceWiring define(Service service, Value need) {
        if (begun.add(service)) {
            ServiceWiring wiring = new ServiceWiring(service, this);
            wiring.define();
            defined.put(service, wiring);
        }
        ServiceWiring wiring = defined.get(service);
        if (wiring == null) {
            throw need.error("This needs the service '" + service.name
                    + "', which in turn needs this one. Services cannot form a loop, except through a Kafka topic.");
        }
        return wiring;
    }

    /** A list of the topic's records, which is what a flush mostly gives, is written one by one. */
    private Records fit(Records records, Service.End sink) {
        Type wanted = sink.topic().type().in(compiled);
        if (Signature.fits(records.type(), wanted)) {
            return new Records(records.stream().as(Records.dataType(wanted)), wanted);
        }
        if (Signature.elementOf(records.type(), Iterable.class)
                .filter(element -> Signature.fits(element, wanted))
                .isPresent()) {
            return records.flattened(sink.topic().name(), wanted);
        }
        throw sink.id()
                .error("The topic '" + sink.topic().name() + "' holds " + Signature.show(wanted)
                        + ", but the records here are " + Signature.show(records.type())
                        + ". Change its schema, or map them in this sink's transforms.");
    }

    private void deliver(Topic topic, Records records) {
        boolean read = model.services.values().stream().anyMatch(service -> uses(service.sources, topic));
        if (topic.connector().isPresent() || !read) {
            Connector connector = topic.connectorOr("console");
            String step = read && connector.isShared() ? topic.step() + "_sink" : topic.step();
            connector.write(records.stream(), step, topic.settings(connector), Records.dataType(records.type()));
        }
    }

    private static boolean uses(List<Service.End> ends, Topic topic) {
        return ends.stream().anyMatch(end -> end.topic().equals(topic));
    }
}
