package dev.weir.flink.stage;

import dev.weir.OnError;
import dev.weir.core.plan.Node;
import dev.weir.core.run.Functions;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.Topology;
import dev.weir.flink.sink.Deliveries;
import dev.weir.flink.task.Board;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.Total;
import dev.weir.flink.task.WeirOperator;
import dev.weir.flink.wire.Parcel;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/** One subtask of a stage. It works in <em>turns</em> of bounded length, between which Flink may take a checkpoint. */
@SuppressWarnings("NullAway.Init") // Flink calls start first
public abstract class StageOperator<T> extends WeirOperator<T> implements BoundedOneInput {
    /** The longest pause between two looks at what cannot announce itself. */
    static final long MAX_PAUSE_MILLIS = 500;

    final Topology topology;
    final Stage stage;
    final Frame frame;
    Board board;
    Post post;
    Chain chain;
    Milestones milestones;
    Deliveries deliveries;

    private final Functions functions;
    private final AtomicBoolean turnIsQueued = new AtomicBoolean();
    private boolean turnIsTimed;
    private long turnAtNanos;

    StageOperator(StreamOperatorParameters<Parcel> parameters, Setting setting, int stageIndex) {
        super(parameters, setting);
        this.topology = new Topology(setting.plan());
        this.stage = topology.stages().get(stageIndex);
        this.frame = new Frame(setting.onError() == OnError.SET_ASIDE);
        this.functions = setting.functionsOf(this);
    }

    /** Does some of what is due, and returns whether another turn would do more at once. */
    public abstract boolean turn() throws Exception;

    abstract void startHead(StateInitializationContext context) throws Exception;

    abstract void saveHead(long checkpoint) throws Exception;

    @Override
    public final String name() {
        return stage.name();
    }

    public final boolean hasEnded() {
        return milestones.hasEnded();
    }

    /** Whether other stages wait for a checkpoint to complete. */
    public final boolean awaitsCheckpoint() {
        return milestones.isUnsealed();
    }

    public final long recordsWritten() {
        return post.written();
    }

    @Override
    protected final void start(StateInitializationContext context) throws Exception {
        board = new Board(this);
        post = new Post(this, frame);
        chain = new Chain(topology, frame, post);
        deliveries = new Deliveries(
                board,
                topology.plan(),
                lanes(),
                context.getRestoredCheckpointId().orElse(0));
        boolean awaitsDelivery = setting.finishes() && setting.onError() == OnError.SET_ASIDE;
        milestones = new Milestones(board, topology, stage, deliveries, awaitsDelivery);
        milestones.start(
                context.isRestored() || getRuntimeContext().getTaskInfo().getAttemptNumber() > 0);
        startHead(context);
    }

    /** Opens the functions of the head and of its chain, which must be connected. */
    final void openFunctions(List<?> more) {
        for (Node node :
                Stream.concat(Stream.of(stage.head()), chain.nodes().stream()).toList()) {
            node.functions().forEach(function -> functions.open(node.name(), function));
        }
        more.forEach(function -> functions.open(name(), function));
    }

    @Override
    protected final void save(long checkpoint) throws Exception {
        milestones.checkpointing(checkpoint);
        deliveries.noteBarrier(checkpoint);
        post.horizon.noteBarrier(checkpoint);
        saveHead(checkpoint);
    }

    @Override
    protected void publishTotals() throws IOException {
        publish(Total.WRITTEN, recordsWritten());
        publish(Total.UNFINISHED, hasEnded() ? 0 : 1);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        milestones.checkpointed(checkpoint);
        post.horizon.noteComplete(checkpoint);
    }

    final void send(OutputTag<Parcel> destination, int receiver, byte[] body) {
        output.collect(destination, new StreamRecord<>(new Parcel(stage.index(), lane(), lanes(), receiver, body)));
    }

    /** What a turn that was asked for begins with. */
    abstract void onWakeUp() throws Exception;

    /** Asks for a turn soon. Any thread may call this, also once the task is over. */
    final void wakeUp() {
        if (turnIsQueued.compareAndSet(false, true)) {
            try {
                mailbox.execute(this::takeQueuedTurn, "a turn of Weir");
            } catch (java.util.concurrent.RejectedExecutionException over) {
                // Nothing is left to do.
            }
        }
    }

    private void takeQueuedTurn() throws Exception {
        turnIsQueued.set(false);
        guarded(this::onWakeUp);
    }

    /** Asks for a turn after a pause at the latest. */
    final void wakeUpWithin(long millis) {
        long pause = Math.min(millis, MAX_PAUSE_MILLIS);
        long at = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(pause);
        if (pause <= 0) {
            wakeUp();
        } else if (!turnIsTimed || at - turnAtNanos < 0) {
            turnIsTimed = true;
            turnAtNanos = at;
            var unused = processingTimeService.registerTimer(
                    processingTimeService.getCurrentProcessingTime() + pause, time -> {
                        if (turnAtNanos == at) {
                            turnIsTimed = false;
                            wakeUp();
                        }
                    });
        }
    }
}
