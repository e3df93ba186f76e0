package dev.weir.core.build;

import dev.weir.core.keyed.Declarations;
import dev.weir.core.loop.Mailbox;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Port;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gives each loop of a plan its {@link Mailbox}. */
final class Loops {
    private Loops() {}

    /** Returns the node with the edges that return to each of its inputs led through a new last step. */
    static Node.Keyed close(PlanDraft draft, int index, Node.Keyed head) {
        List<Edge> edges = new ArrayList<>();
        Map<Integer, List<Edge.Feedback>> returns = new TreeMap<>();
        for (Edge edge : head.inputs()) {
            if (edge instanceof Edge.Feedback feedback && feedback.from().node() != index) {
                returns.computeIfAbsent(feedback.input(), input -> new ArrayList<>())
                        .add(feedback);
            } else {
                edges.add(edge);
            }
        }
        returns.forEach((input, merged) -> edges.add(throughMailbox(draft, head, input, merged)));
        return head.withInputs(edges);
    }

    private static Edge throughMailbox(PlanDraft draft, Node.Keyed head, int input, List<Edge.Feedback> returns) {
        String name = head.name() + "_loop_" + input;
        DataType<?> type = returns.get(0).valueType();
        boolean timed = head.inputs().stream().anyMatch(edge -> edge instanceof Edge.ByKey byKey && byKey.timed());
        List<Edge> edges = returns.stream()
                .<Edge>map(edge -> new Edge.ByKey(edge.from(), 0, type, timed, false))
                .toList();
        KeyedStep step = Mailbox.step(name, type);
        int mailbox =
                draft.addNamed(new Node.Keyed(name, edges, head.keyType(), Declarations.of(step), step, List.of()));
        boolean timersWait = returns.stream().anyMatch(Edge.Feedback::timersWait);
        return new Edge.Feedback(new Port(mailbox, StepContext.MAIN), input, type, timersWait);
    }
}
