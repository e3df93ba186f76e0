package dev.weir.testkit.audit;

import dev.weir.core.build.ListSource;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serializes each step as Flink would to send it to a cluster. The embedded engine never does, and so never notices. */
public final class Shipping extends ObjectOutputStream {
    private final List<SerializedLambda> lambdas = new ArrayList<>();
    private @Nullable Object culprit;

    private Shipping() throws IOException {
        super(OutputStream.nullOutputStream());
        enableReplaceObject(true);
    }

    /** @throws AssertionError naming the first step that cannot be shipped, and what it holds */
    public static void check(Plan plan) {
        for (Node node : plan.nodes()) {
            // A list's elements are data, which need not be serializable.
            if (!(node instanceof Node.Read read && read.source() instanceof ListSource)) {
                try (Shipping shipping = new Shipping()) {
                    shipping.ship(node);
                } catch (IOException failure) {
                    throw new AssertionError("Flink could not ship step '" + node.name() + "': " + failure, failure);
                }
            }
        }
    }

    private void ship(Node node) throws IOException {
        try {
            writeObject(node);
        } catch (NotSerializableException refusal) {
            throw new AssertionError(
                    "Flink could not ship step '" + node.name() + "': " + holder() + " " + refusal.getMessage()
                            + ", which is not serializable. Capture only the values that it needs, or acquire the object"
                            + " in open(context). If the pipeline will never run on Flink, call embeddedOnly().",
                    refusal);
        }
    }

    /** Sees each object just before it is written. */
    @Override
    protected Object replaceObject(Object object) {
        if (object instanceof SerializedLambda lambda) {
            lambdas.add(lambda);
        } else if (culprit == null && !(object instanceof Serializable)) {
            culprit = object;
        }
        return object;
    }

    @SuppressWarnings("ReferenceEquality")
    private String holder() {
        return lambdas.stream()
                .filter(lambda -> IntStream.range(0, lambda.getCapturedArgCount())
                        .anyMatch(index -> lambda.getCapturedArg(index) == culprit))
                .findFirst()
                .map(lambda -> "a lambda in " + lambda.getCapturingClass().replace('/', '.') + " captures a")
                .orElse("it holds a");
    }
}
