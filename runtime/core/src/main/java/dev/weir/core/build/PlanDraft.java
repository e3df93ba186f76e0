package dev.weir.core.build;

import dev.weir.core.keyed.Declarations;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.upgrade.RuleBook;
import dev.weir.error.PipelineException;
import dev.weir.error.RecordException;
import dev.weir.spi.NamedStep;
import dev.weir.stream.Aggregate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The nodes of a plan while its pipeline is being defined. */
final class PlanDraft {
    final SideInputs sideInputs = new SideInputs(this);
    final ExternalWrites externalWrites = new ExternalWrites();
    final RuleBook upgrades = new RuleBook();

    private final List<Node> nodes = new ArrayList<>();
    private final TakenNames names = new TakenNames();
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

    Lineage lineage() {
        return new Lineage(nodes);
    }

    /** The place that the next node will have. */
    int nextIndex() {
        return nodes.size();
    }

    int addNamed(Node node) {
        names.claimStep(node.name());
        if (node instanceof Node.Keyed keyed) {
            keyed.states().forEach(state -> names.claimTable(state.table()));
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
                names.claimTable(state.table());
                states.add(state);
            }
        }
        nodes.set(index, node.withStep(step, states));
    }

    /** Gives a keyed node one more edge, from a later node. */
    void addEdge(int index, Edge edge) {
        Node.Keyed node = (Node.Keyed) nodes.get(index);
        List<Edge> edges = new ArrayList<>(node.inputs());
        edges.add(edge);
        nodes.set(index, node.withInputs(edges));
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
        nodes.set(index, node.withStep(node.step(), states));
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
}
