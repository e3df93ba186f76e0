package dev.weir.cli;

import dev.weir.connector.OrderedSource;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.Port;
import dev.weir.core.plan.StateSpec;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A plan as a person reads it: numbered steps, then the tables that they keep. */
final class PlanText {
    private final StringBuilder steps = new StringBuilder();
    private final StringBuilder tables = new StringBuilder();

    private PlanText() {}

    static String of(Plan plan) {
        PlanText text = new PlanText();
        for (int index = 0; index < plan.nodes().size(); index++) {
            text.addStep(index, plan.node(index));
        }
        return "Steps\n" + text.steps + "\nState tables\n" + (text.tables.isEmpty() ? "  none\n" : text.tables);
    }

    private void addStep(int index, Node node) {
        steps.append(String.format(Locale.ROOT, "%3d  %s%s\n", index + 1, node.name(), origins(index, node.inputs())));
        if (node instanceof Node.Read read) {
            String records = read.source().elementType().map(PlanText::schema).orElse("records");
            String order = read.source() instanceof OrderedSource ? ", in order" : "";
            detail(steps, "reads", records + (read.retried() ? ", perhaps repeated" : order));
        } else if (node instanceof Node.Stamp stamp) {
            detail(steps, "watermark", describe(stamp.policy()));
        } else if (node instanceof Node.Keyed keyed) {
            addKeyed(keyed);
        } else if (node instanceof Node.Write write) {
            detail(steps, "writes", schema(write.elementType()));
            detail(steps, "to", write.sink().destination());
        }
    }

    private void addKeyed(Node.Keyed keyed) {
        for (Edge edge : keyed.inputs()) {
            if (edge instanceof Edge.ByKey exchange) {
                String elements = schema(exchange.valueType()) + (exchange.timed() ? " with timestamps" : "");
                detail(steps, "exchange", elements + ", by a key of " + schema(keyed.keyType()));
            }
        }
        for (StateSpec state : keyed.states()) {
            detail(steps, "state", state.table());
            addTable(state, keyed.keyType());
        }
    }

    private void addTable(StateSpec state, DataType<?> keyType) {
        String kind = state.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        tables.append("     ").append(state.table()).append(" (").append(kind).append(")\n");
        detail(tables, "key", schema(keyType));
        DataType<?> subKeyType = state.subKeyType();
        if (subKeyType != null) {
            detail(tables, "sub-key", schema(subKeyType));
        }
        detail(tables, "value", schema(state.valueType()));
    }

    /** Says nothing of a step that simply follows the one above it. */
    private static String origins(int index, List<Edge> inputs) {
        List<Port> ports = inputs.stream().map(Edge::from).toList();
        if (ports.isEmpty() || ports.equals(List.of(new Port(index - 1, StepContext.MAIN)))) {
            return "";
        }
        return ", from "
                + String.join(" and ", ports.stream().map(PlanText::origin).toList());
    }

    private static String origin(Port port) {
        return "step " + (port.node() + 1) + (port.output().equals(StepContext.MAIN) ? "" : " (" + port.output() + ")");
    }

    private static void detail(StringBuilder section, String label, String value) {
        section.append(String.format(Locale.ROOT, "       %-10s%s\n", label, value));
    }

    private static String schema(DataType<?> type) {
        return type.schema().toString();
    }

    private static String describe(WatermarkPolicy policy) {
        return policy.delay().toMillis() + " ms behind the greatest timestamp"
                + option("idle after", policy.idleTimeout())
                + option("by the clock after", policy.clockAdvanceAfter())
                + option("drift at most", policy.maxDrift());
    }

    private static String option(String name, @Nullable Duration time) {
        return time == null ? "" : ", " + name + " " + time.toMillis() + " ms";
    }
}
