package dev.weir.engine.task;

import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source or a keyed step, with all that is fused behind it.
 *
 * @param node its place in the plan
 * @param inputs the channels that lead to it
 * @param feedback the edge from its head to itself, if any
 * @param stamp the step among those fused that assigns timestamps, if any
 */
public record Stage(
        int index,
        int node,
        Node head,
        List<Channel> inputs,
        List<SideChannel> sides,
        Edge.@Nullable Feedback feedback,
        Node.@Nullable Stamp stamp) {
    public String name() {
        return head.name();
    }
}
