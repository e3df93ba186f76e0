package dev.weir.engine.task;

import dev.weir.connector.Records;
import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.Discard;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.outage.Outages;
import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.ReplySink;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.StampStep;
import dev.weir.core.stage.Topology;
import dev.weir.core.steps.Steps;
import dev.weir.engine.retry.Doorway;
import dev.weir.engine.retry.Replays;
import dev.weir.engine.retry.Routes;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's instance of the steps that are fused behind a stage's head. */
final class Chain {
    private static final int COMBINED_KEYS = 1 << 14;

    final Frame frame;

    private final Setting setting;
    private final Stage stage;
    private final boolean onlyStamps;
    private final Map<Integer, Receiver> links = new HashMap<>();
    private final List<Outbox> outboxes = new ArrayList<>();
    private final List<Spout> spouts = new ArrayList<>();
    private final List<Combiner.Link> combiners = new ArrayList<>();

    /** @param onlyStamps true for a chain that finds timestamps and has no other effect, not even when a step fails */
    Chain(Setting setting, Stage stage, boolean onlyStamps) {
        this.setting = setting;
        this.stage = stage;
        this.onlyStamps = onlyStamps;
        this.frame =
                new Frame(setting.setsAside() || onlyStamps, setting.topology().isFedByHost(stage));
    }

    /** Runs one task: {@code work} feeds the chain. Whatever happens, the task's result is published. */
    Result run(Wave wave, int lane, Consumer<Result> work) {
        Result result = new Result();
        long start = setting.clock().nanos();
        try {
            frame.begin(wave.orders.pieces(), wave.recalled, result);
            outboxes.forEach(outbox ->
                    outbox.begin(wave.buffers.emptyBatches(outbox, lane), wave.buffers.savings(outbox.channel, lane)));
            takeReplays(wave, lane);
            work.accept(result);
            frame.origin = Frame.NO_ORIGIN;
            combiners.forEach(Combiner.Link::flush);
            outboxes.forEach(Outbox::abridge);
            spouts.forEach(spout -> spout.drainInto(result));
        } catch (Throwable cause) {
            if (result.failure == null) {
                result.failure = new Result.Failure(frame.origin, explained(cause));
            }
        }
        // Also after a failure: the rows before it may fail a later step, and the earliest failure is reported.
        outboxes.forEach(outbox -> result.rowsSent += outbox.end());
        result.rowsSent += result.broadcasts.size();
        result.nanos += setting.clock().nanos() - start;
        wave.publish(stage.index(), lane, result);
        return result;
    }

    /** A wave's replays are its only piece. Those for a keyed stage need none of its state, so its first worker takes all. */
    private void takeReplays(Wave wave, int lane) {
        Replays replays = lane > 0 || wave.orders.pieces().isEmpty()
                ? null
                : Replays.in(wave.orders.pieces().get(0));
        if (replays != null && replays.head() == stage.node()) {
            Reentry.feed(this, replays);
        }
    }

    private Throwable explained(Throwable cause) {
        return cause instanceof WeirException || cause instanceof OutOfMemoryError
                ? cause
                : new WeirException("Step '" + stage.name() + "' failed: " + cause, cause);
    }

    Receiver linkTo(Topology.Reader reader) {
        Context context = new Context(this, reader.node());
        if (reader.edge() instanceof Edge.ByKey edge) {
            return onlyStamps ? Discard.INSTANCE : exchange(reader.node(), edge, context);
        }
        if (reader.edge() instanceof Edge.Broadcast edge) {
            return onlyStamps ? Discard.INSTANCE : new BroadcastStep(frame, reader.node(), edge.table());
        }
        Receiver link = links.get(reader.node());
        if (link == null) {
            link = instantiate(setting.topology().plan().node(reader.node()), context);
            links.put(reader.node(), link);
        }
        return link;
    }

    private Receiver exchange(int node, Edge.ByKey edge, Context context) {
        Outbox outbox = outboxTo(node);
        Receiver events = context.copyOf(Receiver.class, Exchange.TEMPLATE, outbox, frame, edge);
        Plan plan = setting.topology().plan();
        if (setting.setsAside()
                || setting.topology().isFedByHost(setting.topology().stageAt(node))) {
            return events;
        }
        Node.Keyed keyed = (Node.Keyed) plan.node(node);
        if (outbox.channel.fromSource()) {
            keyed.step()
                    .paneCombiner()
                    .ifPresent(panes -> outbox.abridgeBy(new Abridger(outbox.channel, panes, context)));
        }
        Combiner combiner = Combiners.before(plan, node).orElse(null);
        if (combiner == null) {
            return events;
        }

        Edge.ByKey partialEdge = new Edge.ByKey(edge.from(), Combiner.INPUT, combiner.partialType(), false, false);
        Receiver partials = new Exchange(outbox, frame, partialEdge);
        Combiner.Link link =
                combiner.instantiate(context, keyed.keyType(), events, partials, outbox::save, wanted -> COMBINED_KEYS);
        combiners.add(link);
        return link;
    }

    private Receiver instantiate(Node node, Context context) {
        if (node instanceof Node.Stateless stateless) {
            return stateless.step().instantiate(context);
        } else if (node instanceof Node.Stamp stamp) {
            Receiver next = onlyStamps ? Discard.INSTANCE : context.output(StepContext.MAIN);
            return context.copyOf(Receiver.class, StampStep.TEMPLATE, stamp.timestamp(), frame, context, next);
        } else if (onlyStamps) {
            return Discard.INSTANCE;
        }
        Node.Write write = (Node.Write) node;
        if (write.sink() instanceof ReplySink<?> replies) {
            return ReplyStep.of(frame, replies.input(), context);
        }
        Spout spout = new Spout(write);
        spouts.add(spout);
        setting.preparers().add(spout.preparer);
        return context.copyOf(Receiver.class, SinkStep.TEMPLATE, spout, context);
    }

    private Outbox outboxTo(int node) {
        for (Outbox outbox : outboxes) {
            if (outbox.channel.toNode() == node) {
                return outbox;
            }
        }
        outboxes.add(new Outbox(
                setting.topology().channel(stage, node),
                Cargo.packedFor(setting.topology().plan(), node, setting.copies())));
        return outboxes.get(outboxes.size() - 1);
    }

    /** What one node of the chain sees of it. */
    static class Context implements StepContext {
        private final Chain chain;
        private final int node;
        private final Map<String, Receiver> outputs = new HashMap<>();
        private final Map<Integer, Doorway> doorways = new HashMap<>();

        Context(Chain chain, int node) {
            this.chain = chain;
            this.node = node;
        }

        @Override
        public final Receiver output(String name) {
            connect();
            return outputs.getOrDefault(name, Discard.INSTANCE);
        }

        /** Instantiates all that reads this node, since a task must know its outboxes and spouts before it starts. */
        final void connect() {
            if (outputs.isEmpty()) {
                for (Topology.Reader reader : chain.setting.topology().readersOf(node)) {
                    outputs.merge(
                            reader.edge().from().output(), chain.linkTo(reader), (a, b) -> Steps.fork(this, a, b));
                }
            }
        }

        @Override
        public final boolean hasSideOutputs() {
            return chain.setting.topology().readersOf(node).stream()
                    .anyMatch(reader -> !reader.edge().from().output().equals(MAIN));
        }

        @Override
        public final <T> T copyOf(Class<T> supertype, MethodHandles.Lookup template, @Nullable Object... arguments) {
            return chain.setting.copies().create(supertype, template, chain.onlyStamps ? -1 : node, arguments);
        }

        @Override
        public final long timestamp() {
            return chain.frame.timestamp;
        }

        @Override
        public final boolean setsAside() {
            return chain.frame.setsAside();
        }

        @Override
        public final void fail(@Nullable Object element, Throwable cause) {
            boolean isSource = chain.setting.topology().plan().node(node) instanceof Node.Read;
            String obstacle = element == null
                    ? "no record stands behind a timer's call, or one at the end of input"
                    : "its step has done part of the work for it";
            chain.frame.fail(
                    name(), element, cause, bare -> isSource ? chain.frame.unparsed(bare) : bare.blockedBy(obstacle));
        }

        @Override
        public final void refuse(Arrival arrival, Throwable cause) {
            Frame frame = chain.frame;
            frame.fail(
                    name(),
                    arrival.element(),
                    cause,
                    bare -> doorway(arrival.input()).complete(bare, arrival, frame.timestamp, frame.text() != null));
        }

        final void outlast(Records.Decoding decoding) {
            outlast("Source", decoding::run);
        }

        /** Waits out an outage that an element's own call met. Giving up fails the task, and never sets the element aside. */
        final void outlast(String role, Outages.Exchange exchange) {
            try {
                chain.setting.outages().outlast(role + " '" + name() + "'", exchange);
            } catch (IOException givenUp) {
                throw chain.frame.stop(name(), givenUp);
            }
        }

        private Doorway doorway(int input) {
            return doorways.computeIfAbsent(
                    input,
                    unused -> Doorway.into(new Routes(chain.setting.topology().plan()), node, input));
        }

        final String name() {
            return chain.setting.topology().plan().node(node).name();
        }
    }
}
