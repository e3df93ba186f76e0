package dev.weir.engine.run;

import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the nodes of a plan that can share their class copies, because each call in them would see the same types.
 * Without that, the JIT would compile a step that a loop has added 150 times 150 times.
 */
final class Lookalikes {
    /** So many of a shape keep copies of their own: a front end's steps all look alike, but wrap different functions. */
    private static final int APART = 8;

    private Lookalikes() {}

    /** For each node that is to use another's copies, that other. */
    static Map<Integer, Integer> in(Plan plan) {
        List<List<Object>> shapes = new ArrayList<>();
        plan.nodes().forEach(node -> shapes.add(ownShape(node)));
        Map<List<Object>, List<Integer>> nodesByShape = new HashMap<>();
        Map<Integer, Integer> standIns = new HashMap<>();
        // Backwards, since a node's shape takes in those of the nodes that it calls.
        for (int node = shapes.size() - 1; node >= 0; node--) {
            List<Integer> alike =
                    nodesByShape.computeIfAbsent(List.copyOf(shapes.get(node)), unused -> new ArrayList<>());
            alike.add(node);
            if (alike.size() > APART) {
                standIns.put(node, alike.get(APART - 1));
            }
            for (Edge edge : plan.node(node).inputs()) {
                Object callee = edge instanceof Edge.Forward ? alike.get(0) : edge.getClass();
                shapes.get(edge.from().node()).add(List.of(edge.from().output(), callee));
            }
        }
        return standIns;
    }

    private static List<Object> ownShape(Node node) {
        List<Object> shape = new ArrayList<>();
        node.functions().forEach(function -> shape.add(function.getClass()));
        if (node instanceof Node.Keyed keyed) {
            shape.add(keyed.step().getClass());
            shape.add(keyed.keyType());
            keyed.states().forEach(state -> shape.add(List.of(state.kind(), state.valueType())));
        } else if (node instanceof Node.Stateless stateless) {
            shape.add(stateless.step().getClass());
        } else {
            shape.add(node.name());
        }
        return shape;
    }
}
