package dev.weir.flink.stage;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.plan.Node;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.SideChannel;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.StageTime;
import dev.weir.flink.state.Agenda;
import dev.weir.flink.state.Notes;
import dev.weir.flink.state.Shard;
import dev.weir.flink.state.Table;
import dev.weir.flink.task.Renames;
import dev.weir.flink.task.Setting;
import dev.weir.flink.task.Total;
import dev.weir.flink.wire.Batch;
import dev.weir.flink.wire.Format;
import dev.weir.flink.wire.Parcel;
import dev.weir.flink.wire.Progress;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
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

    private final Node.Keyed node;
    private final boolean peeks;
    private final Batch batch;
    private final BitSet visitedGroups = new BitSet();
    private Waiting waiting;
    private Shard shard;
    private SideTables sideTables;
    private Inputs inputs;
    private StageTime time;
    private Alarms alarms;
    private ShardContext context;
    private KeyedOperator operator;
    private Errands errands;
    private Events events;
    private Notes<Memo> memos;
    private Memo memo;
    private Progress progress = Progress.NONE;
    private boolean pausesInput;
    private boolean busy;
    private boolean lingers;
    private long sendByNanos;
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

    /** Whether a key is this subtask's. */
    public boolean owns(Object key) {
        return keyGroupRange().contains(shard.cursor().groupOf(key));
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
        memos = Notes.of(state.getOperatorStateStore(), Memo.STATE, Memo.class);
        memo = Memo.of(topology, stage, shard.tableNames(), Time.NONE);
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
        visitedGroups.or(BitSet.valueOf(last.visitedGroups()));
        openFunctions(Stream.concat(context.callbacks().functions.stream(), Stream.of(operator))
                .toList());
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
        context.connect();
        boolean timed = stage.inputs().get(0).timed();
        events = context.copyOf(Events.class, BatchEvents.TEMPLATE, batch, shard, frame, alarms, time, timed);
    }

    @Override
    public void open() throws Exception {
        guarded(() -> {
            feedCopies();
            makeFirstCalls();
        });
        super.open();
        wakeUp();
    }

    private void feedCopies() {
        List<Table.Rows> feeds = new ArrayList<>();
        for (Stage reader : SideTables.peekersOf(topology, stage).toList()) {
            Table.Rows feed = SideTables.feedOf(stage, reader, shard.cursor(), post);
            feeds.add(feed);
            if (restored != null && !restored.followers().contains(reader.name())) {
                shard.cursor().forEachKey(List.of(name()), () -> {
                    shard.table(name()).forEachRow(feed);
                    sendIfFull();
                });
            }
        }
        if (!feeds.isEmpty()) {
            shard.table(name()).follow((subKey, value) -> feeds.forEach(feed -> feed.accept(subKey, value)));
        }
    }

    private void makeFirstCalls() {
        readClock();
        context.callbacks().firstCallsByKey.forEach((key, calls) -> {
            if (owns(key)) {
                shard.cursor().select(key);
                make(calls);
            }
        });
        if (!context.callbacks().firstCalls.isEmpty()) {
            shard.forEachKey(() -> make(context.callbacks().firstCalls));
        }
        shard.rest();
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
        Progress sender = batch.readRows(rows.rest(), inputs.channels.get(input).fromSource());
        while (mayPause && pausesInput && batch.size > 0) {
            if (!turn() && pausesInput) {
                mailbox.yield();
            }
        }
        inputs.note(rows, sender, batch.size > 0);
        readClock();
        if (batch.size > 0) {
            takeEvents(input);
        }
        time.passed(input, inputs);
        time.advance(inputs);
        turn();
    }

    private void takeEvents(int input) {
        milestones.open();
        time.standBetweenEvents(frame);
        if (inputs.channels.get(input).timed()) {
            time.settle(input, batch.size, batch.watermarks, batch.promises, null);
        }
        shard.cursor().beginRows(batch.keys);
        operator.onEvents(events);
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
        if (!context.callbacks().caughtUpCalls.isEmpty() && inputs.haveCaughtUp()) {
            shard.forEachKey(() -> make(context.callbacks().caughtUpCalls));
        }
        long resumeAtMillis = catchUp();
        shard.rest();
        busy = resumeAtMillis <= time.nowMillis();
        if (resumeAtMillis != Time.END) {
            wakeUpWithin(busy ? 0 : resumeAtMillis - time.nowMillis());
        }
        sendWhenDue();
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
        boolean caughtUp = alarms.catchUp(operator, BUDGET, ending, this::makeLastCalls);
        pausesInput = !caughtUp || workload.full();
        progress = new Progress(
                alarms.watermarkToPassOn(ending && caughtUp, workload.hold()),
                time.greatestTimestamp(),
                time.reach(),
                time.isIdle() && workload.idle() && caughtUp && !alarms.mayHoldForClock(),
                time.nowMillis(),
                alarms.keptUpWithClock());
        return caughtUp ? Math.min(workload.resumeAtMillis(), alarms.nextProcessingTime()) : Workload.NOW;
    }

    /** A walk over Flink's keys cannot be resumed, so all these calls are made between two checkpoints. */
    private boolean makeLastCalls() {
        KeyGroupRange own = keyGroupRange();
        if (context.callbacks().lastCalls.isEmpty()
                || visitedGroups.nextClearBit(own.getStartKeyGroup()) > own.getEndKeyGroup()) {
            return true;
        }
        shard.forEachKey(() -> {
            if (!visitedGroups.get(shard.cursor().groupOf(shard.cursor().key()))) {
                make(context.callbacks().lastCalls);
                alarms.fireLast(Agenda.SELECTED);
                sendIfFull();
            }
        });
        visitedGroups.set(own.getStartKeyGroup(), own.getEndKeyGroup() + 1);
        // Timers that those calls set have fired, but may still be queued.
        return alarms.sweep(BUDGET, true);
    }

    private void make(List<Runnable> calls) {
        for (Runnable call : calls) {
            time.standBetweenEvents(frame);
            call.run();
        }
    }

    private void sendIfFull() {
        if (post.isFull()) {
            post.send(post.sent());
        }
    }

    /** Each sending reaches all subtasks of the next steps, so the more there are, the longer results wait for others. */
    private void sendWhenDue() throws IOException {
        if (!lingers && post.hasNews(progress)) {
            lingers = true;
            sendByNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(lanes());
        }
        long left = sendByNanos - System.nanoTime();
        if (lingers && (left <= 0 || post.isFull() || progress.watermark() == Time.END)) {
            send();
        } else if (lingers) {
            wakeUpWithin(TimeUnit.NANOSECONDS.toMillis(left) + 1);
        }
    }

    private void send() throws IOException {
        lingers = false;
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
        memos.save(List.of(memo.at(time, visitedGroups)));
    }

    @Override
    protected void flushKeyedState() {
        shard.cursor().flush();
    }

    private KeyGroupRange keyGroupRange() {
        return KeyGroupRangeAssignment.computeKeyGroupRangeForOperatorIndex(keyGroups(), lanes(), lane());
    }
}
