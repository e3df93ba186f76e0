package dev.weir.engine.task;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.plan.Node;
import dev.weir.core.source.Stamps;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.Channel;
import dev.weir.core.stage.Circuit;
import dev.weir.core.stage.SideChannel;
import dev.weir.core.stage.Stage;
import dev.weir.core.stage.StageTime;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.Quota;
import dev.weir.engine.state.Shard;
import dev.weir.error.RecordException;
import dev.weir.function.Lifecycle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One worker's part of a keyed stage: its share of the keys, and the operator that serves them. */
public final class KeyedTask {
    private final Stage stage;
    private final int worker;
    private final Clock clock;
    private final Chain chain;
    private final Shard shard;
    private final Quota quota;
    private final Replicas replicas;
    private final StageTime time;
    private final Alarms alarms;
    private final Peers peers;
    private final @Nullable Returns returns;
    private final boolean inLoop;
    private final Errands errands;
    private final ShardContext context;
    private final KeyedOperator operator;
    private final BoundEvents events;
    private final Holdings holdings;
    private final Visits visits;
    /** This worker's later tasks that read this one's shard. It must not go on to a wave before they have done the last. */
    private final List<KeyedTask> peekers = new ArrayList<>();

    private long nextWave;
    private long watermarkAtStart;
    private long lastWatermark = Time.NONE;

    /** @param earlier this worker's task of an earlier keyed stage, by the stage's index */
    public KeyedTask(Setting setting, Stage stage, int worker, IntFunction<KeyedTask> earlier) {
        Node.Keyed node = (Node.Keyed) stage.head();
        Channel anyInput = stage.inputs().get(0);
        this.stage = stage;
        this.worker = worker;
        this.clock = setting.clock();
        this.chain = new Chain(setting, stage, false);
        this.shard = new Shard(new KeyFormat(anyInput.keyType()), setting.copies());
        this.replicas = new Replicas(setting.copies());
        this.time = new StageTime(stage.inputs());
        this.alarms = new Alarms(stage.name(), shard::timers, shard.holds(), shard.cursor()::select, chain.frame, time);
        this.peers = new Peers(setting, stage, worker, shard, chain.frame);
        Circuit circuit = setting.topology().circuitOf(stage);
        this.returns = circuit == null ? null : new Returns(circuit, stage, worker, chain.frame, time);
        this.inLoop = setting.topology().isInBodyOfLoop(stage);
        this.errands = new Errands(setting, stage.name(), shard);
        CurrentCall call = new ShardCall(stage.name(), shard, chain.frame, alarms, time);
        this.context = new ShardContext(chain, stage, shard, replicas, call, peers, errands, peekAt(earlier));
        this.operator = node.step().instantiate(context);
        context.connect();
        this.holdings = new Holdings(node, shard, replicas.shard(), worker);
        this.quota = new Quota(shard, node.states(), setting.memory());
        this.events = context.copyOf(BoundEvents.class, BatchEvents.TEMPLATE, shard, chain.frame, alarms, anyInput);
        this.visits = new Visits(context.callbacks(), shard, quota, alarms, time, chain.frame);
    }

    private Map<String, Shard> peekAt(IntFunction<KeyedTask> earlier) {
        Map<String, Shard> shards = new HashMap<>();
        for (SideChannel side : stage.sides()) {
            if (side.peeks()) {
                KeyedTask other = earlier.apply(side.from());
                other.peekers.add(this);
                shards.put(other.stage.name(), other.shard);
            }
        }
        return shards;
    }

    public Holdings holdings() {
        return holdings;
    }

    public Quota quota() {
        return quota;
    }

    /** The functions that the operator uses beside those of its node. */
    public List<Serializable> functions() {
        return context.callbacks().functions;
    }

    public Lifecycle operator() {
        return operator;
    }

    /**
     * Takes up where the last commit left off, once the tables are loaded.
     *
     * @param watermarks what each stage, by its index, had passed on
     */
    public void resume(long inputWatermark, long[] watermarks, BitSet visited) {
        shard.restored();
        replicas.shard().restored();
        time.resume(inputWatermark, watermarks);
        watermarkAtStart = watermarks[stage.index()];
        visits.resume(visited);
        if (returns != null) {
            returns.resume(watermarks);
        }
    }

    /** Whether the step makes calls for its keys once the input has ended. */
    public boolean hasLastCalls() {
        return !context.callbacks().lastCalls.isEmpty();
    }

    public int stageIndex() {
        return stage.index();
    }

    public long nextWave() {
        return nextWave;
    }

    public boolean isReadyFor(Wave wave) {
        if (!wave.isSequenced() || !peers.isReady() || (returns != null && !returns.isReady())) {
            return false;
        }
        for (KeyedTask peeker : peekers) {
            if (peeker.nextWave < nextWave) {
                return false;
            }
        }
        for (Channel input : stage.inputs()) {
            if (!input.fromSource() && !wave.isThrough(input.from())) {
                return false;
            }
        }
        for (SideChannel side : stage.sides()) {
            if (!side.fromSource() && !wave.isThrough(side.from())) {
                return false;
            }
        }
        return true;
    }

    public Result run(Wave wave) {
        return chain.run(wave, worker, result -> {
            time.begin(wave, wave.orders.nowMillis());
            replicas.update(wave, stage);
            if (nextWave++ == 0) {
                visits.makeFirstCalls(worker, wave.lanes());
            }
            time.standBetweenEvents(chain.frame);
            errands.confirm(operator);
            takeEvents(wave, peers.begin(wave, result));
            replicas.catchUp();
            time.advance(wave);
            if (visits.awaitSenders() && stage.inputs().stream().allMatch(wave::keptUpWithClock)) {
                visits.makeCaughtUpCalls();
            }
            result.holdsClock = visits.awaitSenders() && stage.inputs().stream().anyMatch(wave::isBehindClock);
            if (wave.orders.heldStages().get(stage.index())) {
                standStill(result);
            } else {
                catchUp(wave, result);
            }
            passRound(wave, result);
            shard.cursor().leave();
            for (Read read : wave.orders.reads()) {
                if (read.isFor(stage, worker, wave.lanes())) {
                    read.fillFrom(shard);
                }
            }
            if (wave.orders.commit() != null) {
                snapshot(wave.orders.commit(), wave.orders.listsChanges(), result);
            }
            shard.tidy();
            if (quota.relieve()) {
                visits.forgetSlots();
            }
            result.memoryLoad = quota.load() * wave.lanes();
            result.keys = shard.keyCount();
            result.inputWatermark = time.watermark();
        });
    }

    private void takeEvents(Wave wave, @Nullable Batch handedOver) {
        if (handedOver != null) {
            take(handedOver);
        }
        if (returns != null) {
            returns.begin(wave, this::take);
        }
        for (int input = 0; input < stage.inputs().size(); input++) {
            Channel channel = stage.inputs().get(input);
            for (int lane = 0; lane < wave.lanes(); lane++) {
                if (wave.result(channel.from(), lane) != null) {
                    Batch batch = wave.buffers.batch(channel, lane, worker);
                    if (channel.timed()) {
                        takeTimed(batch, input, wave.buffers.stamps(lane));
                    } else {
                        take(batch);
                    }
                }
            }
            time.passed(input, wave);
        }
    }

    private void takeTimed(Batch whole, int input, Stamps stamps) {
        Consumer<Batch> settling = rows -> time.settle(input, rows.size(), rows.watermarks, rows.promises, stamps);
        Batch chosen = whole.settled(settling);
        try {
            take(chosen);
        } catch (RecordException failure) {
            if (chosen != whole) {
                // A partial result that fails has changed nothing, so its events can be taken one by one.
                Batch events = whole.rowsOf(shard.key(shard.cursor().slot()));
                chain.frame.seekRecordAtFault(() -> take(events.settled(settling)));
            }
            throw failure;
        }
    }

    private void take(Batch batch) {
        if (batch.size() > 0) {
            events.bind(batch, shard.resolve(batch), time.nowMillis());
            operator.onEvents(replicas.inStepWith(events, batch));
        }
    }

    /** An earlier run may have left timers and work. They wait for a side input as events do, and time waits for them. */
    private void standStill(Result result) {
        result.watermark = watermarkAtStart;
        result.reach = time.reach();
    }

    /** Does the operator's own work, then due timers, then the calls at the end; and says what is left of them. */
    private void catchUp(Wave wave, Result result) {
        int budget = wave.orders.budget();
        Workload workload = work(wave.orders.commit() == null ? budget : 0, result);
        result.idle = workload.idle() && result.handovers.isEmpty();
        boolean ending = time.watermark() == Time.END && result.idle;
        boolean caughtUp = alarms.catchUp(operator, budget, ending, () -> visits.makeLastCalls(budget));

        result.pausesInput = !caughtUp || workload.full();
        result.hasWorkLeft = result.pausesInput || !result.idle;
        result.resumeAtMillis = caughtUp && result.handovers.isEmpty()
                ? Math.min(workload.resumeAtMillis(), alarms.nextProcessingTime())
                : Workload.NOW;

        result.watermark = alarms.watermarkToPassOn(ending && caughtUp, Math.min(workload.hold(), peers.hold()));
        result.keptUpWithClock = alarms.keptUpWithClock();
        result.behindClock = alarms.nextProcessingTime() <= time.nowMillis();
        result.nextEventTimer = alarms.nextEventTime();
        result.reach = time.reach();
        result.greatestTimestamp = operator.greatestTimestamp(time.greatestTimestamp());
        // Results that will come without further input must not be made late by a later step's other inputs.
        result.timeIsIdle = time.isIdle() && result.idle && caughtUp && !alarms.mayHoldForClock();
    }

    /** The head of a loop learns of its body's time a wave later, so there must be one. */
    private void passRound(Wave wave, Result result) {
        if (returns != null) {
            returns.end(wave, result);
        }
        if (inLoop && result.watermark != lastWatermark) {
            lastWatermark = result.watermark;
            result.resumeAtMillis = Workload.NOW;
        }
    }

    private Workload work(int budget, Result result) {
        long start = clock.nanos();
        Workload workload = operator.work(budget);
        if (peers.timesItself()) {
            result.nanos -= clock.nanos() - start;
        }
        return workload;
    }

    private void snapshot(CommitScope scope, boolean listsChanges, Result result) {
        long start = clock.nanos();
        errands.beforeCommit(operator);
        result.snapshot = holdings.snapshot(scope, listsChanges, time.watermark(), visits.visitedGroups());
        result.rowsByState = holdings.rowsByState();
        // A smaller wave would not make this quicker, so it must not count toward the wave's pace.
        result.nanos -= clock.nanos() - start;
    }
}
