package dev.weir.core.plan;

import dev.weir.core.upgrade.UpgradeRules;
import java.io.Serializable;
import java.util.List;

/** A whole pipeline. Feedback aside, a node's inputs come before it in {@code nodes}, and refer to nodes by their place there. */
public record Plan(List<Node> nodes, UpgradeRules upgrades) implements Serializable {
    public Plan {
        nodes = List.copyOf(nodes);
    }

    public Node node(int index) {
        return nodes.get(index);
    }

    public Plan withNodes(List<Node> others) {
        return new Plan(others, upgrades);
    }

    public boolean declares(UpgradeRules.Subject subject, String name) {
        return nodes.stream().anyMatch(node -> switch (subject) {
            case STATE ->
                node instanceof Node.Keyed keyed
                        && keyed.states().stream()
                                .anyMatch(state -> state.table().equals(name));
            case STEP -> node instanceof Node.Keyed && node.name().equals(name);
            case SOURCE -> node instanceof Node.Read && node.name().equals(name);
            case SINK -> node instanceof Node.Write && node.name().equals(name);
        });
    }
}
