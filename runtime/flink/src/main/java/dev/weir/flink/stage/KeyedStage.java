package dev.weir.flink.stage;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.plan.Node;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.SideChannel;
import dev.weir.core.stage.StageTime;
import dev.weir.flink.state.Notes;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Renames;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.Total;
import dev.weir.flink.wire.Batch;
import dev.weir.flink.wire.Format;
import dev.weir.flink.wire.Parcel;
import dev.weir.flink.wire.Progress;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/**
 * One subtask of a keyed step, with its chain.
 *
 * <p>A step that peeks at other tables keeps its parcels until the next checkpoint's barrier. There, and only there, all
 * its copies show one instant, and the same as those of every other step.
 */
@SuppressWarnings("NullAway.Init") // Flink calls start first
public final class KeyedStage extends StageOperator<Parcel> {
    /** About how many timers fire, or elements of its own an operator works on, in a turn. */
    private static final int BUDGET = 4096;

    /** What a full step still takes, so that a few small parcels do not hold up a barrier. */
    private static final int OVERDRAFT_BYTES = 32 << 10;

    private final Node.Keyed node;
    private final boolean peeks;
    private final Batch batch;
    private final Linger linger = new Linger(this);
    private Waiting waiting;
    private Shard shard;
    private SideTables sideTables;
    private Inputs inputs;
    private StageTime time;
    private Alarms alarms;
    private ShardContext context;
    private KeyedOperator operator;
    private Errands errands;
    private Rounds rounds;
    private Events events;
    private Notes<Memo> memos;
    private Memo memo;
    private Progress progress = Progress.NONE;
    private boolean isBehind;
    private boolean isFull;
    private long bytesSinceFull;
    private boolean busy;
    private @Nullable Long postedWatermark;

    private @Nullable Memo restored;

    public KeyedStage(StreamOperatorParameters<Parcel> parameters, Setting setting, int stageIndex) {
        super(parameters, setting, stageIndex);
        this.node = (Node.Keyed) stage.head();
        this.peeks = stage.sides().stream().anyMatch(SideChannel::peeks);
        this.batch = new Batch(new Format(topology.plan(), stage.node()));
    }

    public Shard shard() {
        return shard;
    }

    /** Whether its last turn left work that needs neither input nor time to pass. */
    public boolean isBusy() {
        return busy;
    }

    @Override
    void startHead(StateInitializationContext state) throws Exception {
        shard = new Shard(
                name(),
                node.keyType(),
                node.states(),
                topology.plan().upgrades(),
                getKeyedStateBackend(),
                state.getOperatorStateStore());
        File scratch = getContainingTask().getEnvironment().getIOManager().getSpillingDirectories()[0];
        waiting = own(new Waiting(scratch, setting.maxWaitingBytes()));
        sideTables = new SideTables(topology.plan(), node, shard);
        instantiate();
        resume(state);
        openFunctions(Stream.concat(context.callbacks().functions.stream(), Stream.of(operator))
                .toList());
    }

    private void resume(StateInitializationContext state) throws Exception {
        memos = Notes.of(state.getOperatorStateStore(), Memo.STATE, Memo.class);
        memo = Memo.of(topology, stage, shard.tableNames());
        Renames renames = new Renames(topology.plan());
        restored = Memo.merge(memos.restored())
                .map(stored -> stored.renamed(renames))
                .orElse(null);
        Memo last = restored == null ? memo : restored;
        if (state.isRestored()) {
            last.handOver(topology, stage, shard, renames.tablesOf(formerName(), name(), last.tables()));
        }
        inputs.resume(last.greatestTimestamp());
        long[] unheardOf = new long[topology.stages().size()];
        Arrays.fill(unheardOf, Time.NONE);
        time.resume(last.watermark(), unheardOf);
        rounds.visitedGroups.or(BitSet.valueOf(last.visitedGroups()));
        postWatermark();
    }

    /** For the senders that combine its events by pane. */
    private void postWatermark() throws IOException {
        if (node.step().paneCombiner().isPresent() && !Objects.equals(postedWatermark, time.watermark())) {
            postedWatermark = time.watermark();
            ReceiverWatermark.post(board, name(), postedWatermark);
        }
    }

    private void instantiate() {
        inputs = new Inputs(topology, stage, lanes());
        time = new StageTime(inputs.channels);
        alarms = new Alarms(name(), shard::timers, shard.holds(), selected -> {}, frame, time);
        ShardCall call = new ShardCall(name(), shard, frame, alarms, time);
        frame.placeWithoutRecord = call::describe;
        context = new ShardContext(this, setting, shard, call);
        operator = node.step().instantiate(context);
        errands = new Errands(operator, deliveries);
        rounds = new Rounds(context.callbacks(), shard, time, alarms, frame, post);
        context.connect();
        boolean timed = stage.inputs().get(0).timed();
        events = context.copyOf(Events.class, BatchEvents.TEMPLATE, batch, shard, frame, alarms, time, post, timed);
    }

    @Override
    public void open() throws Exception {
        guarded(() -> {
            Peekers.feed(
                    topology,
                    stage,
                    shard,
                    post,
                    reader -> restored != null && !restored.followers().contains(reader));
            readClock();
            rounds.makeFirst();
        });
        super.open();
        wakeUp();
    }

    @Override
    protected void take(Parcel parcel) throws Exception {
        Waiting.Rows rows = new Waiting.Rows(parcel.stage(), parcel.sender(), new ByteReader(parcel.body()));
        batch.readChanges(rows.rest(), sideTables);
        shard.rest();
        if (inputs.of(rows) < 0) {
            return;
        }
        if (peeks) {
            waiting.add(rows);
        } else {
            takeRows(rows, true);
        }
    }

    private void takeWaiting() throws Exception {
        for (Waiting.Rows rows = waiting.poll(); rows != null; rows = waiting.poll()) {
            takeRows(rows, false);
        }
    }

    private void takeRows(Waiting.Rows rows, boolean mayPause) throws Exception {
        int input = inputs.of(rows);
        int bytes = rows.rest().remaining();
        Progress sender = batch.readRows(rows.rest(), inputs.channels.get(input).fromSource());
        while (mayPause && pausesInput() && batch.size > 0) {
            if (!turn() && pausesInput()) {
                mailbox.yield();
            }
        }
        inputs.note(rows, sender, batch.size > 0);
        readClock();
        if (batch.size > 0) {
            bytesSinceFull += bytes;
            takeEvents(input);
        }
        time.passed(input, inputs);
        time.advance(inputs);
        turn();
    }

    private boolean pausesInput() {
        return isBehind || (isFull && bytesSinceFull > OVERDRAFT_BYTES);
    }

    private void takeEvents(int input) throws IOException {
        milestones.open();
        post.horizon.askReceivers();
        time.standBetweenEvents(frame);
        if (inputs.channels.get(input).timed()) {
            time.settle(input, batch.size, batch.watermarks, batch.promises, null);
        }
        shard.cursor().beginRows(batch.keys);
        operator.onEvents(events);
        post.endBatch();
    }

    /** The clock waits for timers that are behind, so that they can catch up. No sender's results come from the future. */
    private void readClock() {
        long own = alarms.nextProcessingTime() <= time.nowMillis() ? time.nowMillis() : setting.nowMillis();
        time.begin(inputs, Math.max(own, inputs.lastRowsMillis()));
    }

    @Override
    void onWakeUp() throws IOException {
        turn();
    }

    @Override
    public boolean turn() throws IOException {
        if (!milestones.isOpen()) {
            wakeUpWithin(MAX_PAUSE_MILLIS);
            return false;
        }
        readClock();
        rounds.makeIfCaughtUp(inputs);
        long resumeAtMillis = catchUp();
        shard.rest();
        busy = resumeAtMillis <= time.nowMillis();
        if (resumeAtMillis != Time.END) {
            wakeUpWithin(busy ? 0 : resumeAtMillis - time.nowMillis());
        }
        if (linger.isOver(progress)) {
            send();
        }
        return busy;
    }

    /** Does the operator's own work, then due timers, then the calls at the end. Returns when to go on. */
    private long catchUp() {
        context.beginWork();
        Workload workload = operator.work(BUDGET);
        if (workload.full() && errands.sendEarly()) {
            workload = operator.work(0);
        }
        boolean ending = time.watermark() == Time.END && inputs.haveEnded() && workload.idle();
        boolean caughtUp = alarms.catchUp(operator, BUDGET, ending, () -> rounds.makeLast(BUDGET));
        isBehind = !caughtUp;
        isFull = workload.full();
        bytesSinceFull = isFull ? bytesSinceFull : 0;
        progress = new Progress(
                alarms.watermarkToPassOn(ending && caughtUp, workload.hold()),
                operator.greatestTimestamp(time.greatestTimestamp()),
                time.reach(),
                time.isIdle() && workload.idle() && caughtUp && !alarms.mayHoldForClock(),
                time.nowMillis(),
                alarms.keptUpWithClock());
        return caughtUp ? Math.min(workload.resumeAtMillis(), alarms.nextProcessingTime()) : Workload.NOW;
    }

    private void send() throws IOException {
        linger.noteSent();
        post.send(progress);
        if (progress.watermark() == Time.END) {
            milestones.end();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        guarded(() -> {
            takeWaiting();
            turn();
            errands.beforeBarrier(checkpoint);
            shard.rest();
            post.horizon.sendAll();
            send();
        });
    }

    /** The stage has usually ended by now. If Flink drains the job, what is left is done without checkpoints. */
    @Override
    public void endInput() throws Exception {
        guarded(() -> {
            milestones.open();
            takeWaiting();
            endAllInputs();
            while (!hasEnded()) {
                if (!turn() && !hasEnded() && !mailbox.tryYield()) {
                    Thread.sleep(1);
                }
            }
            operator.beforeCommit();
            shard.rest();
            send();
        });
    }

    /** A sender that had finished by the checkpoint that was restored does not run, and so cannot say that it has ended. */
    private void endAllInputs() {
        inputs.end();
        for (int input = 0; input < inputs.channels.size(); input++) {
            time.passed(input, inputs);
        }
        time.advance(inputs);
    }

    @Override
    protected void publishTotals() throws IOException {
        super.publishTotals();
        publish(Total.BUSY, busy ? 1 : 0);
    }

    @Override
    void saveHead(long checkpoint) throws Exception {
        memos.save(List.of(memo.at(time, rounds.visitedGroups)));
        postWatermark();
    }

    @Override
    protected void flushKeyedState() {
        shard.cursor().flush();
    }
}
