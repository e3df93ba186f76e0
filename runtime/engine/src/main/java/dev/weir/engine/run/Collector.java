package dev.weir.engine.run;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.plan.Node;
import dev.weir.core.run.Rejection;
import dev.weir.core.source.Piece;
import dev.weir.core.stage.Stage;
import dev.weir.engine.commit.Commit;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.monitor.Monitor;
import dev.weir.engine.retry.Replays;
import dev.weir.engine.retry.Retrial;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.task.Result;
import dev.weir.engine.task.Wave;
import dev.weir.status.Backpressure;
import dev.weir.store.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Retires finished waves in order, gathers their output, and hands it to the committer with the next commit. */
final class Collector {
    private final Run run;
    private final SystemTable<StageProgress> progress;
    private final Tally tally;
    private final Monitor monitor;
    private final long maxPendingBytes;
    private final ArrayDeque<Agenda> waiting = new ArrayDeque<>();
    private Map<String, List<byte[]>> output = new LinkedHashMap<>();
    private List<Rejection> rejections = new ArrayList<>();
    private long pendingBytes;
    private boolean expectsCommit;
    private boolean paused;
    private boolean holdsClock;
    private boolean workLeft;
    private boolean changedUnasked;
    private final BitSet endedStages = new BitSet();

    /** A run starts with a wave, in which the stages find what the last one left them to do. */
    private long resumeAtMillis = Workload.NOW;

    private long nextEventTimer = Time.END;

    Collector(Run run, SystemTable<StageProgress> progress, Tally tally, Monitor monitor, long maxPendingBytes) {
        this.run = run;
        this.progress = progress;
        this.tally = tally;
        this.monitor = monitor;
        this.maxPendingBytes = maxPendingBytes;
    }

    void expect(Agenda agenda) {
        waiting.add(agenda);
        expectsCommit |= agenda.wave().orders().commit() != null;
    }

    /** Whether a wave that commits is in flight. */
    boolean expectsCommit() {
        return expectsCommit;
    }

    /** Whether as much waits for a commit as may: output, or changes to state that has left memory. */
    boolean isFull() {
        Retrial retrial = run.feeds().retrial();
        return pendingBytes >= maxPendingBytes
                || run.memory().isBacklogFull()
                || (retrial != null && retrial.wantsCommit());
    }

    /** Whether some stage, in the last wave, had too much to do to take more input. */
    boolean isPaused() {
        return paused;
    }

    /** Whether some stage, in the last wave, had work that needs no further input, such as calls in flight. */
    boolean hasWorkLeft() {
        return workLeft;
    }

    /** See {@link Result#holdsClock}. */
    boolean holdsClock() {
        return holdsClock;
    }

    /** When some stage wants a wave, with or without input. */
    long resumeAtMillis() {
        return resumeAtMillis;
    }

    /** Whether a stage's own time has come in some wave since this was last asked, whatever that wave was for. */
    boolean takeChangedUnasked() {
        boolean changed = changedUnasked;
        changedUnasked = false;
        return changed;
    }

    /** No event-time timer of any stage is set for earlier than this. */
    long nextEventTimer() {
        return nextEventTimer;
    }

    /** The stages in which time has ended. */
    BitSet endedStages() {
        return endedStages;
    }

    boolean isFinished() {
        return endedStages.cardinality() == run.topology().stages().size();
    }

    boolean step() {
        boolean progressed = false;
        while (!waiting.isEmpty() && isDone(waiting.getFirst().wave())) {
            retire(waiting.removeFirst());
            progressed = true;
        }
        return progressed;
    }

    private boolean isDone(Wave wave) {
        if (!wave.isSequenced()) {
            return false;
        }
        // Every step of a worker asks this, and the last stage is the likeliest to say no.
        List<Stage> stages = run.topology().stages();
        for (int index = stages.size() - 1; index >= 0; index--) {
            if (stages.get(index).head() instanceof Node.Keyed && !wave.isThrough(index)) {
                return false;
            }
        }
        return true;
    }

    private void retire(Agenda agenda) {
        Wave wave = agenda.wave();
        List<Result> results = new ArrayList<>();

        for (Stage stage : run.topology().stages()) {
            results.addAll(resultsOf(stage, wave));
            endedStages.set(
                    stage.index(), wave.watermarkOf(stage.index(), stage.head() instanceof Node.Read) == Time.END);
        }
        throwFirstFailure(results);
        changedUnasked |= wave.orders().commit() == null
                && resumeAtMillis <= wave.orders().nowMillis();
        gather(wave, results);
        run.desk().retire(wave, results);
        for (Piece piece : wave.orders().pieces()) {
            if (piece.chunk() instanceof Replays replays) {
                requireNonNull(run.feeds().retrial()).retire(replays);
            } else if (piece.chunk() != null) {
                piece.chunk().release();
            }
        }
        if (wave.orders().commit() != null) {
            submit(agenda, wave.orders().commit());
        }
        monitor.retire(wave, backpressure());
        run.waves().retireOldest();
    }

    private Backpressure backpressure() {
        if (isFull()) {
            return Backpressure.OUTPUT;
        } else if (paused) {
            return Backpressure.PENDING_WORK;
        }
        return run.waves().hasRoom() ? Backpressure.NONE : Backpressure.STEPS;
    }

    private List<Result> resultsOf(Stage stage, Wave wave) {
        List<Result> results = new ArrayList<>();
        for (int lane = 0; lane < run.workers(); lane++) {
            Result result = wave.result(stage.index(), lane);
            if (result != null) {
                results.add(result);
            }
        }
        return results;
    }

    private static void throwFirstFailure(List<Result> results) {
        Result.Failure first = null;
        for (Result result : results) {
            Result.Failure failure = result.failure;
            if (failure != null && (first == null || Long.compareUnsigned(failure.origin(), first.origin()) < 0)) {
                first = failure;
            }
        }
        if (first != null && first.cause() instanceof Error error) {
            throw error;
        } else if (first != null) {
            throw (RuntimeException) first.cause();
        }
    }

    private void gather(Wave wave, List<Result> results) {
        double load = 0;
        long keys = 0;
        long rowsSent = 0;
        long recordsRead = 0;
        paused = false;
        holdsClock = false;
        workLeft = false;
        resumeAtMillis = Time.END;
        nextEventTimer = Time.END;
        for (Result result : results) {
            long bytes = 0;
            for (Result.Unit unit : result.units) {
                output.computeIfAbsent(unit.sink(), sink -> new ArrayList<>()).add(unit.bytes());
                bytes += unit.bytes().length;
            }
            for (Rejection rejection : result.rejections) {
                rejections.add(rejection);
                bytes += rejection.weight();
            }
            pendingBytes += bytes;
            load = Math.max(load, run.pace().loadOf(result, bytes));
            paused |= result.pausesInput;
            holdsClock |= result.holdsClock;
            workLeft |= result.hasWorkLeft;
            resumeAtMillis = Math.min(resumeAtMillis, result.resumeAtMillis);
            nextEventTimer = Math.min(nextEventTimer, result.nextEventTimer);
            keys += result.keys;
            rowsSent += result.rowsSent;
            recordsRead += result.recordsRead;
            tally.add(result);
        }
        if (resumeAtMillis == Workload.NOW || !wave.orders().pieces().isEmpty()) {
            run.pace().adjust(wave.orders().budget(), Math.max(load, run.pace().loadOf(wave, rowsSent)));
        }
        if (!wave.orders().pieces().isEmpty()) {
            run.pace().noteInput(wave.orders(), recordsRead);
        }
        tally.keys = keys;
        tally.outliers = run.feeds().outliers();
    }

    private void submit(Agenda agenda, CommitScope scope) {
        Wave wave = agenda.wave();
        List<Block> blocks = new ArrayList<>(agenda.sourceBlocks());
        List<Iterator<Block>> spilled = new ArrayList<>();
        List<Block> changes = new ArrayList<>();
        long rows = run.feeds().splitCount();
        for (Stage stage : run.topology().stages()) {
            boolean isSource = stage.head() instanceof Node.Read;
            long inputWatermark = Time.NONE;
            BitSet visited = new BitSet();
            for (Result result : isSource ? List.<Result>of() : resultsOf(stage, wave)) {
                Result.Snapshot snapshot = requireNonNull(result.snapshot);
                blocks.addAll(snapshot.blocks());
                spilled.add(snapshot.spilled());
                changes.addAll(snapshot.changes());
                rows += snapshot.rows();
                inputWatermark = snapshot.inputWatermark();
                visited.or(snapshot.visitedGroups());
            }
            long watermark = wave.watermarkOf(stage.index(), isSource);
            StageProgress now = new StageProgress(inputWatermark, watermark, visited.toByteArray(), agenda.cutShort());
            if (!now.equals(progress.get(stage.name()))) {
                progress.put(stage.name(), now);
            }
        }
        progress.commit(scope, blocks::add);
        Optional.ofNullable(run.feeds().retrial()).ifPresent(retrial -> retrial.commit(blocks::add));
        Runnable onDurable = run.feeds().announcingAfter(run.desk().commit(scope, changes, blocks::add));
        rows += run.desk().tables().stream()
                .mapToLong(table -> table.rows().size())
                .sum();
        run.committer().submit(new Commit(scope, blocks, spilled, rows, output, rejections, onDurable, agenda.then()));
        output = new LinkedHashMap<>();
        rejections = new ArrayList<>();
        pendingBytes = 0;
        expectsCommit = false;
    }
}
