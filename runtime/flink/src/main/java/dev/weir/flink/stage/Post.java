package dev.weir.flink.stage;

import dev.weir.connector.OutageException;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.run.Rejection;
import dev.weir.core.stage.Topology;
import dev.weir.flink.sink.RejectedOperator;
import dev.weir.flink.wire.Format;
import dev.weir.flink.wire.Outbox;
import dev.weir.flink.wire.Parcel;
import dev.weir.flink.wire.Progress;
import dev.weir.type.DataType;
import java.io.IOError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.execution.CancelTaskException;
import org.apache.flink.util.OutputTag;

/** All that one subtask of a stage has yet to send: rows for keyed steps, output for sinks, and rejections. */
final class Post {
    private static final int FULL_BYTES_PER_LANE = 32 << 10;
    private static final int FULL_ELEMENTS = 4096;

    /** So many times what is worth sending may pile up. Flink puts a parcel of over 5 MiB together on disk. */
    private static final int MAX_FULLNESS = 16;

    /** An accumulator that is no long may grow with each event, so it is not kept for a checkpoint that may be far off. */
    private static final int MAX_CHUNKS_COMBINED = 64;

    private static final int CALLS_PER_LOOK = 64;

    private static final Codec<List<Rejection>> REJECTIONS = Codec.of(RejectedOperator.PARCEL_TYPE);

    private record Destination(Outbox outbox, OutputTag<Parcel> output, boolean needsProgress) {}

    @SuppressWarnings("ArrayRecordComponent") // a counter
    private record Unit(Preparer<Object> preparer, int[] elements, OutputTag<Parcel> output) {}

    final Horizon horizon;
    private final StageOperator<?> operator;
    private final Frame frame;
    private final Map<Integer, Destination> destinations = new LinkedHashMap<>();
    private final List<Unit> units = new ArrayList<>();
    private final List<Combiner.Link> combiners = new ArrayList<>();
    private final Counter written;
    private Progress sent = Progress.NONE;
    private boolean combinersMayGrow;
    private int chunksCombined;
    private boolean multiplies;
    private int calls;

    Post(StageOperator<?> operator, Frame frame) {
        this.operator = operator;
        this.frame = frame;
        this.horizon = new Horizon(frame);
        this.written = operator.getMetricGroup().counter("weirRecordsWritten");
    }

    Outbox outboxTo(int node) {
        return destinations.computeIfAbsent(node, this::destination).outbox();
    }

    private Destination destination(int node) {
        Topology topology = operator.topology;
        Outbox outbox = new Outbox(
                new Format(topology.plan(), node),
                frame,
                operator.lanes(),
                operator.keyGroups(),
                operator.stage.head() instanceof Node.Read,
                frame.setsAside);
        boolean sendsEvents =
                topology.stageAt(node).inputs().stream().anyMatch(input -> input.from() == operator.stage.index());
        return new Destination(outbox, Parcel.outputTo(node), sendsEvents);
    }

    @SuppressWarnings("unchecked")
    Receiver spoutTo(int node, Node.Write write, StepContext context) {
        Preparer<Object> preparer = ((Sink<Object>) write.sink()).preparer((DataType<Object>) write.elementType());
        Consumer<Arrival> patience = arrival -> addPatiently(write.name(), preparer, arrival, context);
        Unit unit = new Unit(preparer, new int[1], Parcel.outputTo(node));
        units.add(unit);
        operator.<AutoCloseable>own(preparer::close);
        return context.copyOf(Receiver.class, Spout.TEMPLATE, preparer, unit.elements(), context, patience);
    }

    private void addPatiently(String sink, Preparer<Object> preparer, Arrival arrival, StepContext context) {
        try {
            operator.outlast("Sink '" + sink + "'", () -> {
                try {
                    preparer.add(arrival.element());
                } catch (OutageException outage) {
                    throw outage;
                } catch (Exception cause) {
                    context.refuse(arrival, cause);
                }
            });
        } catch (IOException | CancelTaskException givenUp) {
            // An error, so that no earlier step sets the element aside.
            throw new IOError(givenUp);
        }
    }

    /** Where a combiner's partial results go. */
    CombinerRoom roomBefore(int node, Edge.ByKey edge, StepContext context) {
        int route = operator.topology.plan().node(node).inputs().size();
        return new CombinerRoom(operator, outboxTo(node).events(context, route, edge), outboxTo(node));
    }

    Receiver flushing(Combiner.Link combiner, DataType<?> accumulator) {
        combinersMayGrow |= !accumulator.equals(DataType.LONG);
        combiners.add(combiner);
        return combiner;
    }

    /** @param step the windowed step that the panes are for */
    Receiver byPane(
            String step, PaneCombiner panes, Receiver events, IntFunction<Combiner.Link> links, StepContext context) {
        combinersMayGrow |= !panes.combiner().partialType().equals(DataType.LONG);
        HeldPanes held =
                horizon.watch(new HeldPanes(frame, new ReceiverWatermark(operator.board, step), panes, events, links));
        return context.copyOf(Receiver.class, PaneExchange.TEMPLATE, horizon, held, frame);
    }

    long written() {
        return written.getCount();
    }

    Progress sent() {
        return sent;
    }

    boolean isFull() {
        return fullness() > 1;
    }

    boolean hasNews(Progress progress) {
        return progress.differsFrom(sent) || !isEmpty();
    }

    private boolean isEmpty() {
        return fullness() == 0;
    }

    /** How much it holds, of the most that it should. */
    double load() {
        return fullness() / MAX_FULLNESS;
    }

    /** How much it holds, of what is worth sending at once. */
    private double fullness() {
        long bytes = 0;
        for (Destination destination : destinations.values()) {
            bytes = Math.max(bytes, destination.outbox().bytes());
        }
        int elements = frame.rejections.size();
        for (Unit unit : units) {
            elements = Math.max(elements, unit.elements()[0]);
        }
        return Math.max((double) bytes / FULL_BYTES_PER_LANE / operator.lanes(), (double) elements / FULL_ELEMENTS);
    }

    /** In the midst of long work, which does not move time. */
    void sendIfFull() {
        if (isFull()) {
            send(sent);
        }
    }

    /** A batch's results go together, unless they are too many. Only a step that has come near that looks each time. */
    void endCall() {
        if (multiplies || ++calls % CALLS_PER_LOOK == 0) {
            sendIfOverloaded();
        }
    }

    private void sendIfOverloaded() {
        if (load() > 1) {
            multiplies = true;
            send(sent);
        }
    }

    void endBatch() {
        multiplies |= load() > 0.5;
    }

    /** Sends all but the panes that stay open. Only between calls, since a parcel must hold all that a call has changed. */
    void send(Progress progress) {
        frame.origin = Frame.NO_ORIGIN;
        combiners.forEach(Combiner.Link::flush);
        sendWhileCombining(progress);
    }

    /** Ends a chunk without sending, if it leaves nothing to send but time. */
    boolean skipChunk() {
        return isEmpty() && !countChunk();
    }

    /** Returns whether the combiners have gone on for long enough. */
    private boolean countChunk() {
        return combinersMayGrow && ++chunksCombined >= MAX_CHUNKS_COMBINED;
    }

    /** Ends a chunk and lets the combiners go on, which they may while neither time moves nor a checkpoint is taken. */
    void sendWhileCombining(Progress progress) {
        if (countChunk()) {
            chunksCombined = 0;
            combiners.forEach(Combiner.Link::flush);
            horizon.sendAll();
        }
        horizon.advanceTo(progress);
        for (Destination destination : destinations.values()) {
            for (int lane = 0; lane < operator.lanes(); lane++) {
                if (destination.outbox().hasAnythingFor(lane)
                        || (destination.needsProgress() && !progress.equals(sent))) {
                    operator.send(
                            destination.output(), lane, destination.outbox().take(lane, progress));
                }
            }
        }
        sent = progress;
        units.forEach(this::send);
        if (!frame.rejections.isEmpty()) {
            operator.send(Parcel.outputTo(Parcel.REJECTED), 0, REJECTIONS.encode(frame.rejections));
            frame.rejections.clear();
        }
    }

    private void send(Unit unit) {
        if (unit.elements()[0] > 0) {
            written.inc(unit.elements()[0]);
            unit.elements()[0] = 0;
            byte[] bytes = unit.preparer().take();
            if (bytes.length > 0) {
                operator.send(unit.output(), 0, bytes);
            }
        }
    }
}
