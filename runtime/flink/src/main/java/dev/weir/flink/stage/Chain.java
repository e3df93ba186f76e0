package dev.weir.flink.stage;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.stage.StampStep;
import dev.weir.core.stage.Topology;
import dev.weir.core.steps.Steps;
import dev.weir.flink.wire.Outbox;
import dev.weir.spi.ClassCopies;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One subtask's instance of the steps that are fused behind a stage's head. */
final class Chain {
    /** The subtasks in one process share the code that the JIT makes of each step. */
    private static final ClassCopies COPIES = new ClassCopies();

    final Frame frame;
    private final Topology topology;
    private final @Nullable Post post;

    private final Map<Integer, Receiver> links = new HashMap<>();

    /** @param post null for a chain that finds timestamps and has no other effect */
    Chain(Topology topology, Frame frame, @Nullable Post post) {
        this.topology = topology;
        this.frame = frame;
        this.post = post;
    }

    /** The nodes behind the head, once it is connected. */
    List<Node> nodes() {
        return links.keySet().stream().sorted().map(topology.plan()::node).toList();
    }

    private Receiver linkTo(Topology.Reader reader) {
        Context context = new Context(this, reader.node());
        if (reader.edge() instanceof Edge.Forward) {
            Receiver link = links.get(reader.node());
            if (link == null) {
                link = instantiate(reader.node(), context);
                links.put(reader.node(), link);
            }
            return link;
        } else if (post == null) {
            return Discard.INSTANCE;
        }
        Outbox outbox = post.outboxTo(reader.node());
        int route = topology.plan().node(reader.node()).inputs().indexOf(reader.edge());
        return reader.edge() instanceof Edge.ByKey edge
                ? exchange(post, reader.node(), edge, outbox.events(context, route, edge), context)
                : new Broadcast(outbox, route);
    }

    private Receiver exchange(Post post, int node, Edge.ByKey edge, Receiver events, Context context) {
        Combiner combiner = Combiners.orByPane(topology.plan(), node).orElse(null);
        if (combiner == null || frame.setsAside) {
            return events;
        }
        Node.Keyed keyed = (Node.Keyed) topology.plan().node(node);
        PaneCombiner panes = keyed.step().paneCombiner().orElse(null);
        Edge.ByKey partialEdge =
                new Edge.ByKey(edge.from(), Combiner.INPUT, combiner.partialType(), panes != null, false);
        CombinerRoom partials = post.roomBefore(node, partialEdge, context);
        IntFunction<Combiner.Link> links = pane -> combiner.instantiate(
                context, keyed.keyType(), events, partials, (key, rows) -> {}, places -> partials.grant(places, pane));
        return panes == null
                ? post.flushing(links.apply(0), combiner.partialType())
                : post.byPane(keyed.name(), panes, events, links, context);
    }

    private Receiver instantiate(int index, Context context) {
        Node node = topology.plan().node(index);
        if (node instanceof Node.Stateless stateless) {
            return stateless.step().instantiate(context);
        } else if (node instanceof Node.Stamp stamp) {
            Receiver next = post == null ? Discard.INSTANCE : context.output(StepContext.MAIN);
            return context.copyOf(Receiver.class, StampStep.TEMPLATE, stamp.timestamp(), frame, context, next);
        }
        return post == null ? Discard.INSTANCE : post.spoutTo(index, (Node.Write) node, context);
    }

    private record Broadcast(Outbox outbox, int route) implements Receiver {
        @Override
        public void accept(@Nullable Object key, Object value) {
            outbox.broadcast(route, requireNonNull(key), ((Optional<?>) value).orElse(null));
        }

        @Override
        public boolean usesKey() {
            return true;
        }
    }

    /** What one node of the chain sees of it. */
    static class Context implements StepContext {
        private final Chain chain;
        private final int node;
        private final Map<String, Receiver> outputs = new HashMap<>();

        Context(Chain chain, int node) {
            this.chain = chain;
            this.node = node;
        }

        @Override
        public final Receiver output(String name) {
            connect();
            return outputs.getOrDefault(name, Discard.INSTANCE);
        }

        /** Instantiates all that reads this node, which must hear of its time even if it never emits. */
        final void connect() {
            if (outputs.isEmpty()) {
                for (Topology.Reader reader : chain.topology.readersOf(node)) {
                    outputs.merge(
                            reader.edge().from().output(), chain.linkTo(reader), (a, b) -> Steps.fork(this, a, b));
                }
            }
        }

        @Override
        public final boolean hasSideOutputs() {
            return chain.topology.readersOf(node).stream()
                    .anyMatch(reader -> !reader.edge().from().output().equals(MAIN));
        }

        @Override
        public final <T> T copyOf(Class<T> supertype, MethodHandles.Lookup template, @Nullable Object... arguments) {
            return COPIES.create(supertype, template, chain.post == null ? -1 : node, arguments);
        }

        @Override
        public final long timestamp() {
            return chain.frame.timestamp;
        }

        @Override
        public final boolean setsAside() {
            return chain.frame.setsAside;
        }

        @Override
        public final void fail(@Nullable Object element, Throwable cause) {
            chain.frame.fail(chain.topology.plan().node(node).name(), element, cause);
        }
    }
}
