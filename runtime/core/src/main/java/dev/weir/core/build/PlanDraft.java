package dev.weir.core.build;

import dev.weir.core.keyed.Declarations;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.Port;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.upgrade.RuleBook;
import dev.weir.error.PipelineException;
import dev.weir.error.RecordException;
import dev.weir.spi.NamedStep;
import dev.weir.stream.Aggregate;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The nodes so far, and the names that they have taken. */
final class PlanDraft {
    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_]*");
    private static final String RESERVED_PREFIX = "weir_";

    final SideInputs sideInputs = new SideInputs(this);
    final ExternalWrites externalWrites = new ExternalWrites();
    final RuleBook upgrades = new RuleBook();

    private final List<Node> nodes = new ArrayList<>();
    private final Set<String> stepNames = new HashSet<>();
    private final Set<String> tableNames = new HashSet<>();
    private boolean complete;

    /** Names a stateless step by its kind and by the line of the user's code that is adding it. */
    static String nameByCaller(String kind) {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !frame.getClassName().startsWith("dev.weir.core."))
                        .findFirst())
                .map(frame -> kind + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse(kind);
    }

    static String nameOf(String kind, Serializable function) {
        return function instanceof NamedStep named ? named.stepName() : nameByCaller(kind);
    }

    /** Runs part of a step's construction, and puts the step's name on what it refuses. */
    static <T> T within(String step, Supplier<T> construction) {
        try {
            return construction.get();
        } catch (RuntimeException refusal) {
            throw new PipelineException("Step '" + step + "': " + RecordException.describe(refusal), refusal);
        }
    }

    /** Returns the node's place in the plan. */
    int add(Node node) {
        if (complete) {
            throw new PipelineException("Step '" + node.name() + "' is added too late: define has returned.");
        }
        nodes.add(node);
        return nodes.size() - 1;
    }

    /** The place that the next node will have. */
    int nextIndex() {
        return nodes.size();
    }

    int addNamed(Node node) {
        claim(node.name(), stepNames, "step");
        if (node instanceof Node.Keyed keyed) {
            keyed.states().forEach(state -> claimTable(state.table()));
        }
        return add(node);
    }

    /** Adds a keyed step, whose inputs are numbered as listed. */
    int addKeyed(String name, List<Flow> inputs, KeyedStep step, List<Serializable> functions) {
        return addKeyed(name, inputs, List.of(), step, functions);
    }

    /** @param peeks the edges from the steps whose tables it reads */
    int addKeyed(String name, List<Flow> inputs, List<Edge> peeks, KeyedStep step, List<Serializable> functions) {
        return addNamed(within(name, () -> {
            List<StateSpec> states = Declarations.of(step);
            if (inputs.stream().noneMatch(Flow::timed)
                    && states.stream().anyMatch(state -> state.kind() == StateSpec.Kind.EVENT_TIMER)) {
                throw new PipelineException("It needs event time, but its input has no timestamps."
                        + " Call withTimestamps on the source's stream.");
            }
            List<Edge> edges = new ArrayList<>();
            for (int input = 0; input < inputs.size(); input++) {
                inputs.get(0).requireSameKey(inputs.get(input));
                edges.addAll(inputs.get(input).byKey(input));
            }
            edges.addAll(sideInputs.edgesInto(name, edges, states));
            edges.addAll(peeks);
            return new Node.Keyed(name, List.copyOf(edges), inputs.get(0).requireKeyType(), states, step, functions);
        }));
    }

    /** Adds a keyed step that keeps the aggregate's accumulators in the table of its own name. */
    int addAggregate(String name, Flow input, KeyedStep step, Aggregate<?, ?> aggregate) {
        int index = addKeyed(name, List.of(input), step, aggregate.functions());
        aggregate.column().ifPresent(column -> nameValueColumn(index, column));
        return index;
    }

    /** Gives a keyed node a step that declares what the old one did, and perhaps more. */
    void replaceStep(int index, KeyedStep step) {
        Node.Keyed node = (Node.Keyed) nodes.get(index);
        List<StateSpec> states = new ArrayList<>(node.states());
        for (StateSpec state : Declarations.of(step)) {
            if (states.stream().noneMatch(known -> known.table().equals(state.table()))) {
                claimTable(state.table());
                states.add(state);
            }
        }
        nodes.set(
                index,
                new Node.Keyed(
                        node.name(), node.inputs(), node.keyType(), List.copyOf(states), step, node.functions()));
    }

    /** Gives a keyed node one more edge, from a later node. */
    void addEdge(int index, Edge edge) {
        Node.Keyed node = (Node.Keyed) nodes.get(index);
        List<Edge> edges = new ArrayList<>(node.inputs());
        edges.add(edge);
        nodes.set(
                index,
                new Node.Keyed(
                        node.name(), List.copyOf(edges), node.keyType(), node.states(), node.step(), node.functions()));
    }

    void rename(int index, String name) {
        if (nodes.get(index) instanceof Node.Stamp old) {
            nodes.set(index, new Node.Stamp(name, old.inputs(), old.timestamp(), old.policy(), old.functions()));
        } else {
            Node.Stateless old = (Node.Stateless) nodes.get(index);
            nodes.set(index, new Node.Stateless(name, old.inputs(), old.step(), old.functions()));
        }
    }

    void nameValueColumn(int index, String column) {
        Node.Keyed node = (Node.Keyed) nodes.get(index);
        List<StateSpec> states = node.states().stream()
                .map(state -> state.table().equals(node.name()) ? state.withValueColumn(column) : state)
                .toList();
        nodes.set(
                index,
                new Node.Keyed(node.name(), node.inputs(), node.keyType(), states, node.step(), node.functions()));
    }

    Plan complete() {
        for (int index = 0; index < nodes.size(); index++) {
            if (nodes.get(index) instanceof Node.Keyed keyed) {
                nodes.set(index, Loops.close(this, index, keyed));
            }
        }
        complete = true;
        if (nodes.isEmpty()) {
            throw new PipelineException("The pipeline reads nothing. Begin it with p.read or p.of.");
        }
        sideInputs.checkAllTaken();
        nodes.addAll(externalWrites.sinks());
        Plan plan = new Plan(nodes, upgrades.rules());
        upgrades.check(plan::declares);
        return plan;
    }

    /** The nodes from which these ports are reached by stateless steps alone, up to sources and keyed steps. */
    SortedSet<Integer> upstreamOf(List<Port> ports) {
        SortedSet<Integer> reached = new TreeSet<>();
        ArrayDeque<Port> open = new ArrayDeque<>(ports);
        while (!open.isEmpty()) {
            int index = open.pop().node();
            if (reached.add(index) && !(nodes.get(index) instanceof Node.Keyed)) {
                nodes.get(index).inputs().forEach(edge -> open.push(edge.from()));
            }
        }
        return reached;
    }

    /** Whether any of these ports' elements have been through a keyed step. */
    boolean followsKeyedStep(List<Port> ports) {
        return upstreamOf(ports).stream().anyMatch(index -> nodes.get(index) instanceof Node.Keyed);
    }

    /** The sources from which these ports are reached by stateless steps alone; refuses if a keyed step lies between. */
    Set<Integer> sourcesOf(List<Port> ports, String step) {
        Set<Integer> sources = new HashSet<>();
        for (int index : upstreamOf(ports)) {
            Node node = nodes.get(index);
            if (node instanceof Node.Keyed) {
                throw new PipelineException("Step '" + step + "' comes after the keyed step '" + node.name()
                        + "'. Assign timestamps before the first keyed step; results inherit them.");
            } else if (node instanceof Node.Read) {
                sources.add(index);
            }
        }
        return sources;
    }

    /** Whether elements reach these ports from a node that fits. */
    boolean isUpstream(List<Port> ports, Predicate<Node> wanted) {
        return isUpstream(ports, wanted, node -> true);
    }

    /** Refuses replies at these ports unless the input's events reach them while their callers wait. */
    void checkReplies(List<Port> ports, String input) {
        Predicate<Node> isInput = node -> node instanceof Node.Read read
                && read.source() instanceof HostSource
                && node.name().equals(input);
        if (!isUpstream(ports, isInput)) {
            throw new PipelineException("This stream does not come from input '" + input + "'.");
        }
        if (!isUpstream(ports, isInput, node -> !defersResults(node))) {
            throw new PipelineException(
                    "A reply must follow its event at once, but this stream comes from input '" + input
                            + "' through a window, sortByTime, mapAsync or processSplittable. Reply before that step, and"
                            + " keep the later result in a state or write it to a sink.");
        }
    }

    private static boolean defersResults(Node node) {
        return (node instanceof Node.Keyed keyed && keyed.step().defersResults())
                || node.inputs().stream().anyMatch(Edge.Feedback.class::isInstance);
    }

    private boolean isUpstream(List<Port> ports, Predicate<Node> wanted, Predicate<Node> passable) {
        BitSet reached = new BitSet();
        ports.forEach(port -> reached.set(port.node()));
        for (int index = reached.length() - 1; index >= 0; index = reached.previousSetBit(index - 1)) {
            if (wanted.test(nodes.get(index))) {
                return true;
            }
            if (!passable.test(nodes.get(index))) {
                continue;
            }
            nodes.get(index).inputs().stream()
                    .filter(edge -> edge instanceof Edge.Forward || edge instanceof Edge.ByKey)
                    .forEach(edge -> reached.set(edge.from().node()));
        }
        return false;
    }

    /** Refuses a second assignment of timestamps to one source, which has one watermark. */
    void checkFirstStamp(List<Port> ports, String step) {
        Set<Integer> sources = sourcesOf(ports, step);
        for (Node node : nodes) {
            if (node instanceof Node.Stamp) {
                List<Port> stamped = node.inputs().stream().map(Edge::from).toList();
                if (!Collections.disjoint(sources, sourcesOf(stamped, step))) {
                    throw new PipelineException("Step '" + step + "' assigns timestamps to a source that '"
                            + node.name() + "' already does. Assign them once, before the stream branches.");
                }
            }
        }
    }

    private void claimTable(String table) {
        if (StateSpec.isUpkeep(table)) {
            claimOnce(table, tableNames, "state");
        } else {
            claim(table, tableNames, "state");
        }
    }

    private static void claim(String name, Set<String> taken, String kind) {
        // A step's name and an underscore begin the names of its tables.
        String stem = name.toLowerCase(Locale.ROOT) + "_";
        if (!NAME.matcher(name).matches() || stem.startsWith(RESERVED_PREFIX)) {
            throw new PipelineException("'" + name + "' cannot name a " + kind + ". Start with a letter, go on with"
                    + " letters, digits and underscores, and avoid the prefix " + RESERVED_PREFIX + ".");
        }
        claimOnce(name, taken, kind);
    }

    private static void claimOnce(String name, Set<String> taken, String kind) {
        if (!taken.add(name.toLowerCase(Locale.ROOT))) {
            throw new PipelineException("There are two " + kind + "s named '" + name + "'. Rename one of them.");
        }
    }
}
