package dev.weir.engine.task;

import dev.weir.core.plan.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source or a keyed step, with all that is fused behind it.
 *
 * @param node its place in the plan
 * @param inputs the channels that lead to it
 * @param stamp the step among those fused that assigns timestamps, if any
 */
public record Stage(int index, int node, Node head, List<Channel> inputs, Node.@Nullable Stamp stamp) {
    public String name() {
        return head.name();
    }
}
