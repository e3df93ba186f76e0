package dev.weir.testkit.script;

import static java.util.Objects.requireNonNull;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.Summary;
import dev.weir.connector.OrderedSource;
import dev.weir.core.build.ListSource;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.ReplySink;
import dev.weir.core.stage.Topology;
import dev.weir.error.WeirException;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The world outside a job under test: its sources' tapes and its sinks' captures, which outlive its runs. */
public final class Surroundings {
    private final Predicate<Node> staysReal;
    private final Map<String, Map<String, Tape>> tapes = new LinkedHashMap<>();
    private final Map<String, MemorySink<?>> captures = new LinkedHashMap<>();
    private final Map<String, Node.Read> scripted = new LinkedHashMap<>();
    private final Map<String, Node.Read> inputs = new LinkedHashMap<>();
    private final Map<String, Integer> taken = new HashMap<>();
    private final Set<String> timed = new HashSet<>();

    public Surroundings(Predicate<Node> staysReal) {
        this.staysReal = staysReal;
    }

    /** Those of a job that a test steps by hand, where a list's elements need no script. */
    public static Surroundings withRealLists(Set<String> real) {
        return new Surroundings(node ->
                real.contains(node.name()) || (node instanceof Node.Read read && read.source() instanceof ListSource));
    }

    /** Refuses names that are not those of the plan's sources and sinks. */
    public static void checkNames(Plan plan, Set<String> names) {
        Map<String, Node> ends = new LinkedHashMap<>();
        plan.nodes().stream()
                .filter(node -> node instanceof Node.Read || node instanceof Node.Write)
                .forEach(node -> ends.put(node.name(), node));
        names.forEach(name -> Fit.named(ends, name, "source or sink"));
    }

    /** Returns the plan with its sources and sinks replaced. Those of an earlier plan go on under the same names. */
    public Plan connect(Plan plan) {
        scripted.clear();
        inputs.clear();
        timed.clear();
        new Topology(plan)
                .stages().stream().filter(stage -> stage.stamp() != null).forEach(stage -> timed.add(stage.name()));
        return plan.withNodes(plan.nodes().stream()
                .map(node -> staysReal.test(node) ? node : replace(node))
                .toList());
    }

    /** Plans a pipeline and connects it, with one split for each source that has none. */
    public Plan connect(Dataflow dataflow, Options options) {
        Plan connected = connect(Planner.plan(dataflow, new Parameters(options.parameters())));
        completeSplits();
        return connected;
    }

    private Node replace(Node node) {
        if (node instanceof Node.Read read && read.source() instanceof HostSource) {
            inputs.put(read.name(), read);
        } else if (node instanceof Node.Read read) {
            scripted.put(read.name(), read);
            Map<String, Tape> splits = tapes.computeIfAbsent(read.name(), name -> new LinkedHashMap<>());
            boolean ordered = read.source() instanceof OrderedSource;
            return new Node.Read(
                    read.name(), ordered ? new ScriptedSource.Ordered(splits) : new ScriptedSource(splits));
        } else if (node instanceof Node.Write write && !(write.sink() instanceof ReplySink)) {
            MemorySink<?> capture =
                    captures.computeIfAbsent(write.name(), name -> new MemorySink<>(name, write.elementType()));
            return new Node.Write(write.name(), write.inputs(), capture, write.elementType());
        }
        return node;
    }

    /** Whether a source is one of the application's inputs, which stay real and so have no tape. */
    public boolean isInput(String source) {
        return inputs.containsKey(source);
    }

    public boolean hasInputs() {
        return !inputs.isEmpty();
    }

    private Node.Read sourceNamed(String name) {
        Map<String, Node.Read> sources = new LinkedHashMap<>(scripted);
        sources.putAll(inputs);
        return Fit.named(sources, name, "scripted source");
    }

    /** Gives each source that has no split its only one, which has the source's name. */
    public void completeSplits() {
        tapes.forEach((source, splits) -> {
            if (splits.isEmpty()) {
                tape(source, source);
            }
        });
    }

    /** A split's tape. A run reads the splits that there were at its start. */
    public Tape tape(String source, String split) {
        if (isInput(source)) {
            throw new WeirException("Input '" + source + "' ends only with the whole job. Call end().");
        }
        sourceNamed(source);
        return requireNonNull(tapes.get(source)).computeIfAbsent(split, Tape::new);
    }

    /** Returns elements and watermarks as they go on a tape, or refuses one that the source could not have given. */
    public List<Object> checked(String source, List<?> items) {
        Optional<? extends DataType<?>> type = sourceNamed(source).source().elementType();
        String what = "Source '" + source + "'";
        List<Object> checked = new ArrayList<>();
        for (Object item : items) {
            boolean isWatermark = item instanceof Tape.Watermark;
            if (isWatermark && isInput(source)) {
                throw new WeirException(
                        "Only its events move the watermark of input '" + source + "'. Send a later one.");
            }
            if (isWatermark && !timed.contains(source)) {
                throw new WeirException(what + " has no watermark. Call withTimestamps on its stream.");
            }
            checked.add(isWatermark || type.isEmpty() ? Fit.present(item, what) : Fit.checked(item, type.get(), what));
        }
        return checked;
    }

    public void requireUnordered(String source) {
        if (sourceNamed(source).source() instanceof OrderedSource) {
            throw new WeirException(
                    "Source '" + source + "' is one sequence, and has no splits to interleave. Use send.");
        }
    }

    public void endInput() {
        tapes.values().forEach(splits -> splits.values().forEach(Tape::end));
    }

    public MemorySink<?> capture(String sink) {
        return Fit.named(captures, sink, "captured sink");
    }

    /** What a sink has got since this was last asked. */
    @SuppressWarnings("unchecked") // The test says which class it expects.
    public <T> List<T> takeOutput(String sink) {
        List<T> all = (List<T>) capture(sink).elements();
        return all.subList(Objects.requireNonNullElse(taken.put(sink, all.size()), 0), all.size());
    }

    /** Refuses a job that can take no more input. */
    public static void requireAlive(Summary.Status status) {
        if (status == Summary.Status.FAILED || status == Summary.Status.STOPPED) {
            throw new WeirException(
                    "The job has " + status.name().toLowerCase(Locale.ROOT) + ". Resume it with crash or restartWith.");
        }
    }

    public Map<String, MemorySink<?>> captures() {
        return Collections.unmodifiableMap(captures);
    }
}
