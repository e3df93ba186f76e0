package dev.weir.engine;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Parameters;
import dev.weir.core.build.Planner;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.engine.run.Adopter;
import dev.weir.engine.run.Environment;
import java.util.ArrayList;
import java.util.List;

/**
 * The making of a new state folder, after the old one was lost, from the tables that a pipeline writes and the source
 * positions that are stored with them.
 *
 * @param lost the states and timers that lived in the folder alone, and start empty
 * @param unsure the sinks that may get some results again
 */
public record Adoption(List<String> lost, List<String> unsure) {
    /**
     * Prepares the folder, so that the next run goes on from the tables. A process that still writes them is fenced out.
     *
     * @throws dev.weir.error.WeirException if the folder holds a run, unless the options start fresh, or if no table records a commit
     */
    public static Adoption run(Dataflow dataflow, Options options) {
        Plan plan = Planner.plan(dataflow, new Parameters(options.parameters()));
        String exact = Adopter.adopt(plan, options, Environment.real(plan, options));
        List<String> lost = new ArrayList<>();
        List<String> unsure = new ArrayList<>();
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Keyed keyed) {
                keyed.states().forEach(state -> lost.add(state.table()));
            } else if (node instanceof Node.Write && !node.name().equals(exact)) {
                unsure.add(node.name());
            }
        }
        return new Adoption(List.copyOf(lost), List.copyOf(unsure));
    }
}
