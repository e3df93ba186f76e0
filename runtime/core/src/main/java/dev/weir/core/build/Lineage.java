package dev.weir.core.build;

import dev.weir.core.plan.Edge;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.error.PipelineException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Follows a stream back through the nodes so far, and refuses the steps that cannot come after those. */
final class Lineage {
    private final List<Node> nodes;

    /** @param nodes the draft's own list, which grows */
    Lineage(List<Node> nodes) {
        this.nodes = nodes;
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

    /** Refuses replies at these ports unless the input's events reach them while their callers wait. */
    void checkReplies(List<Port> ports, String input) {
        Predicate<Node> isInput = node -> node instanceof Node.Read read
                && read.source() instanceof HostSource
                && node.name().equals(input);
        if (!isUpstream(ports, isInput, node -> true)) {
            throw new PipelineException("This stream does not come from input '" + input + "'.");
        }
        if (!isUpstream(ports, isInput, node -> !defersResults(node))) {
            throw new PipelineException(
                    "A reply must follow its event at once, but this stream comes from input '" + input
                            + "' through a window, sortByTime, mapAsync or processSplittable. Reply before that step, and"
                            + " keep the later result in a state or write it to a sink.");
        }
    }

    /** The sources from which these ports are reached by stateless steps alone; refuses if a keyed step lies between. */
    private Set<Integer> sourcesOf(List<Port> ports, String step) {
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

    private static boolean defersResults(Node node) {
        return (node instanceof Node.Keyed keyed && keyed.step().defersResults())
                || node.inputs().stream().anyMatch(Edge.Feedback.class::isInstance);
    }

    /** Whether elements reach these ports from a wanted node, by way of passable ones. */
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
}
