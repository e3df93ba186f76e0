package dev.weir.core.build;

import dev.weir.core.join.SideFeedStep;
import dev.weir.core.keyed.UserScope;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.core.plan.StateSpec;
import dev.weir.error.PipelineException;
import dev.weir.function.SideInput;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Connects the side inputs that a pipeline feeds to the keyed steps that declare them. {@code withSideInput} leaves a
 * mark in its stream, a step that does nothing, and a keyed step takes the feeds of all marks since the last keyed step.
 */
final class SideInputs {
    private record Feed(SideInput<?, ?> token, Port from, boolean complete) {}

    private final PlanDraft draft;
    private final Map<Integer, Feed> feedsByMark = new LinkedHashMap<>();
    private final Set<Integer> takenMarks = new HashSet<>();

    SideInputs(PlanDraft draft) {
        this.draft = draft;
    }

    /** Returns {@code main}, marked. */
    Flow feed(Flow main, SideInput<?, ?> token, Flow side, boolean complete) {
        return feed(main, new SideFeedStep<>(token, false), side, complete);
    }

    /** Like {@link #feed}, from the changes of a state. */
    Flow follow(Flow main, SideInput<?, ?> token, Flow changes) {
        return feed(main, new SideFeedStep<>(token, true), changes, false);
    }

    private Flow feed(Flow main, SideFeedStep<?, ?> step, Flow side, boolean complete) {
        SideInput<?, ?> token = step.token();
        String name = PlanDraft.nameByCaller(complete ? "withSideInput" : "withLiveSideInput");
        List<Serializable> functions = token.removal() == null ? List.of() : List.of(token.removal());
        int changes = draft.add(new Node.Stateless(name, side.forward(), step, functions));
        int mark = draft.add(
                new Node.Stateless(name, main.forward(), context -> context.output(StepContext.MAIN), List.of()));
        feedsByMark.put(mark, new Feed(token, new Port(changes, StepContext.MAIN), complete));
        return main.through(mark, main.type());
    }

    /** The broadcast edges for a keyed step that has these inputs and declares these states. */
    List<Edge> edgesInto(String step, List<Edge> inputs, List<StateSpec> states) {
        String prefix = step + "_" + UserScope.SIDE_PREFIX;
        Map<String, StateSpec> unfed = new LinkedHashMap<>();
        states.stream()
                .filter(state -> state.kind() == StateSpec.Kind.BROADCAST
                        && state.table().startsWith(prefix))
                .forEach(state -> unfed.put(state.table(), state));
        List<Edge> edges = new ArrayList<>();
        for (int mark :
                draft.lineage().upstreamOf(inputs.stream().map(Edge::from).toList())) {
            Feed feed = feedsByMark.get(mark);
            if (feed != null) {
                String table = prefix + feed.token().name();
                checkDeclared(feed.token(), unfed.remove(table));
                edges.add(new Edge.Broadcast(feed.from(), table, feed.complete()));
                takenMarks.add(mark);
            }
        }
        if (!unfed.isEmpty()) {
            String table = unfed.keySet().iterator().next();
            throw new PipelineException("Its function declares the side input '" + table.substring(prefix.length())
                    + "', which nothing feeds. Call withSideInput on the stream before this step.");
        }
        return edges;
    }

    void checkAllTaken() {
        feedsByMark.forEach((mark, feed) -> {
            if (!takenMarks.contains(mark)) {
                throw new PipelineException("The side input '" + feed.token().name()
                        + "' is fed, but no step reads it. Call process on the stream that withSideInput returns.");
            }
        });
    }

    private static void checkDeclared(SideInput<?, ?> token, @Nullable StateSpec declared) {
        if (declared == null) {
            throw new PipelineException(
                    "It is fed the side input '" + token.name() + "' more often than it declares it."
                            + " Feed it once, and declare it as a field of the function with sideInput(token).");
        }
        if (!token.keyType().equals(declared.subKeyType()) || !token.valueType().equals(declared.valueType())) {
            throw new PipelineException("The side input '" + token.name() + "' is fed with other types than its"
                    + " function declares. Use one SideInput constant in both places.");
        }
    }
}
