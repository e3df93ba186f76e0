package dev.weir.core.plan;

import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.PaneCombiner;
import java.util.Optional;

/** Finds the keyed nodes whose events may be combined on their way. */
public final class Combiners {
    private Combiners() {}

    /** Empty if the node has no combiner, or if something reads an output of it that would show the difference. */
    public static Optional<Combiner> before(Plan plan, int node) {
        if (!(plan.node(node) instanceof Node.Keyed keyed)) {
            return Optional.empty();
        }
        return keyed.step()
                .combiner()
                .filter(combiner -> plan.nodes().stream()
                        .flatMap(reader -> reader.inputs().stream())
                        .noneMatch(edge -> edge.from().node() == node
                                && combiner.showsIn(edge.from().output())));
    }

    /** The combiner {@link #before} a keyed node, or else the one for each of its panes. */
    public static Optional<Combiner> orByPane(Plan plan, int node) {
        Optional<PaneCombiner> panes = ((Node.Keyed) plan.node(node)).step().paneCombiner();
        return before(plan, node).or(() -> panes.map(PaneCombiner::combiner));
    }
}
