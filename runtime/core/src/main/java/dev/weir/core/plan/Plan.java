package dev.weir.core.plan;

import java.io.Serializable;
import java.util.List;

/** A whole pipeline. Feedback aside, a node's inputs come before it in {@code nodes}, and refer to nodes by their place there. */
public record Plan(List<Node> nodes) implements Serializable {
    public Plan {
        nodes = List.copyOf(nodes);
    }

    public Node node(int index) {
        return nodes.get(index);
    }
}
