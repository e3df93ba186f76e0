package dev.weir.core.stage;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.Combiners;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.HostSource;
import dev.weir.core.plan.Loop;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan, cut into stages. */
public final class Topology {
    /** The end of an edge, as seen from the port where it starts. */
    public record Reader(int node, Edge edge) {}

    private final Plan plan;
    private final List<List<Reader>> readersByNode = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private final List<Channel> channels = new ArrayList<>();

    /** For each stage, the nodes that run in it. After a merge, a stateless node runs in several. */
    private final List<BitSet> members = new ArrayList<>();

    private final BitSet fedByHost = new BitSet();

    /** By the node at their head. */
    private final Map<Integer, Loop> loops = new HashMap<>();

    private final Map<Integer, Circuit> circuits = new HashMap<>();

    public Topology(Plan plan) {
        this.plan = plan;
        for (int node = 0; node < plan.nodes().size(); node++) {
            readersByNode.add(new ArrayList<>());
            for (Edge edge : plan.node(node).inputs()) {
                if (!(edge instanceof Edge.Feedback || edge instanceof Edge.Peek)) {
                    readersByNode.get(edge.from().node()).add(new Reader(node, edge));
                }
            }
        }
        for (int node = 0; node < plan.nodes().size(); node++) {
            if (plan.node(node) instanceof Node.Read || plan.node(node) instanceof Node.Keyed) {
                Loop.into(plan, node).ifPresent(loop -> loops.put(loop.head(), loop));
                addStage(node);
            }
        }
        stages.stream().filter(stage -> loops.containsKey(stage.node())).forEach(this::addCircuit);
    }

    public Plan plan() {
        return plan;
    }

    /** Each comes after those that feed it. */
    public List<Stage> stages() {
        return stages;
    }

    public Stage stageAt(int head) {
        return stages.stream().filter(stage -> stage.node() == head).findFirst().orElseThrow();
    }

    public List<Channel> channels() {
        return channels;
    }

    /** Whether the application's events, or what comes of them, reach a stage. */
    public boolean isFedByHost(Stage stage) {
        return fedByHost.get(stage.index());
    }

    /** The loop that a stage is the head of. */
    public @Nullable Circuit circuitOf(Stage stage) {
        return circuits.get(stage.node());
    }

    public boolean isOnLoop(Stage stage) {
        return loops.containsKey(stage.node()) || isInBodyOfLoop(stage);
    }

    public boolean isInBodyOfLoop(Stage stage) {
        return loops.values().stream().anyMatch(loop -> loop.body().contains(stage.node()));
    }

    public List<Reader> readersOf(int node) {
        return readersByNode.get(node);
    }

    public Channel channel(Stage from, int toNode) {
        return channels.stream()
                .filter(channel -> channel.from() == from.index() && channel.toNode() == toNode)
                .findFirst()
                .orElseThrow();
    }

    private void addStage(int head) {
        BitSet fused = new BitSet();
        fused.set(head);
        Node.Stamp stamp = null;
        for (int node = head; node >= 0; node = fused.nextSetBit(node + 1)) {
            for (Reader reader : readersOf(node)) {
                if (reader.edge() instanceof Edge.Forward) {
                    fused.set(reader.node());
                }
            }
            if (plan.node(node) instanceof Node.Stamp found) {
                stamp = found;
            }
        }
        List<Channel> inputs = plan.node(head) instanceof Node.Keyed keyed ? channelsInto(head, keyed) : List.of();
        stages.add(new Stage(
                stages.size(),
                head,
                plan.node(head),
                inputs,
                sidesOf(head),
                edgesOf(head, Edge.Feedback.class)
                        .filter(edge -> edge.from().node() == head)
                        .findFirst()
                        .orElse(null),
                stamp));
        members.add(fused);
        fedByHost.set(
                stages.size() - 1,
                (plan.node(head) instanceof Node.Read read && read.source() instanceof HostSource)
                        || inputs.stream().anyMatch(input -> fedByHost.get(input.from())));
    }

    private List<Channel> channelsInto(int head, Node.Keyed keyed) {
        List<Edge.ByKey> edges = edgesOf(head, Edge.ByKey.class).toList();
        boolean timed = edges.stream().anyMatch(Edge.ByKey::timed);
        boolean manyInputs = edges.stream().anyMatch(edge -> edge.input() > 0)
                || Combiners.before(plan, head).isPresent()
                || edgesOf(head, Edge.Feedback.class).findAny().isPresent();
        int first = channels.size();
        for (Stage from : sendersTo(head)) {
            List<Edge.ByKey> shared =
                    edges.stream().filter(edge -> startsIn(from, edge)).toList();
            if (!shared.isEmpty()) {
                boolean fromSource = from.head() instanceof Node.Read;
                boolean holdsTime = shared.stream().anyMatch(Edge.ByKey::timed);
                Loop loop = loops.get(from.node());
                boolean entersLoop = loop != null && loop.body().contains(head);
                channels.add(new Channel(
                        channels.size(),
                        from.index(),
                        head,
                        keyed.keyType(),
                        fromSource,
                        timed,
                        holdsTime,
                        manyInputs,
                        entersLoop));
            }
        }
        return List.copyOf(channels.subList(first, channels.size()));
    }

    private void addCircuit(Stage head) {
        Loop loop = requireNonNull(loops.get(head.node()));
        Channel input = head.inputs().get(0);
        List<Stage> body = stages.stream()
                .filter(stage -> loop.body().contains(stage.node()))
                .toList();
        int first = channels.size();
        for (Edge.Feedback edge : loop.returns()) {
            Stage mailbox = stageAt(edge.from().node());
            channels.add(new Channel(
                    channels.size(),
                    mailbox.index(),
                    head.node(),
                    input.keyType(),
                    false,
                    input.timed(),
                    false,
                    true,
                    false));
            Edge byKey = new Edge.ByKey(edge.from(), edge.input(), edge.valueType(), input.timed(), false);
            readersOf(mailbox.node()).add(new Reader(head.node(), byKey));
        }
        List<Channel> returns = List.copyOf(channels.subList(first, channels.size()));
        circuits.put(
                head.node(),
                new Circuit(returns, body.stream().map(Stage::index).toList(), loop.timersWait()));
    }

    private List<SideChannel> sidesOf(int head) {
        List<SideChannel> sides = new ArrayList<>();
        for (Stage from : sendersTo(head)) {
            List<Edge.Broadcast> edges = edgesOf(head, Edge.Broadcast.class)
                    .filter(edge -> startsIn(from, edge))
                    .toList();
            List<Edge.Peek> peeks = edgesOf(head, Edge.Peek.class)
                    .filter(edge -> startsIn(from, edge))
                    .toList();
            if (!edges.isEmpty() || !peeks.isEmpty()) {
                boolean complete = edges.stream().anyMatch(Edge.Broadcast::complete)
                        || peeks.stream().anyMatch(Edge.Peek::complete);
                sides.add(new SideChannel(from.index(), from.head() instanceof Node.Read, complete, !peeks.isEmpty()));
            }
        }

        return sides;
    }

    /** The stages so far in which one of a node's edges starts. */
    private List<Stage> sendersTo(int node) {
        BitSet origins = new BitSet();
        plan.node(node).inputs().forEach(edge -> origins.set(edge.from().node()));
        return stages.stream()
                .filter(stage -> members.get(stage.index()).intersects(origins))
                .toList();
    }

    private <E extends Edge> Stream<E> edgesOf(int node, Class<E> kind) {
        return plan.node(node).inputs().stream().filter(kind::isInstance).map(kind::cast);
    }

    private boolean startsIn(Stage stage, Edge edge) {
        return members.get(stage.index()).get(edge.from().node());
    }
}
