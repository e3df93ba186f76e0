package dev.weir.engine.run;

import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.source.Now;
import dev.weir.core.source.Piece;
import dev.weir.engine.commit.Commit;
import dev.weir.engine.commit.Committer;
import dev.weir.engine.host.Desk;
import dev.weir.engine.memory.Memory;
import dev.weir.engine.state.CommitScope;
import dev.weir.engine.task.Bell;
import dev.weir.engine.task.Clock;
import dev.weir.engine.task.Wave;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Decides what the next wave is: more input, time for timers to catch up, or a commit. */
final class Launcher {
    private static final long MIN_POLL_NANOS = Duration.ofNanos(200_000).toNanos();
    private static final long MAX_POLL_NANOS = Duration.ofMillis(50).toNanos();

    /** Waking to poll is most of what an idle job costs, so one whose input has been quiet for long does so less often. */
    private static final long IDLE_POLL_NANOS = Duration.ofMillis(100).toNanos();

    private static final int EMPTY_POLLS_UNTIL_IDLE = 50;

    /** With nothing to poll, a look now and then still notices that the wall clock has been set. */
    private static final long MAX_SLEEP_NANOS = Duration.ofSeconds(1).toNanos();

    /** A job that keeps up with its input would otherwise spend its time on syncs. */
    private static final long CAUGHT_UP_COMMIT_NANOS = Duration.ofMillis(5).toNanos();

    private final Waves waves;
    private final Feeds feeds;
    private final Sequencer sequencer;
    private final Collector collector;
    private final Committer committer;
    private final Pace pace;
    private final Clock clock;
    private final Bell bell;
    private final Desk desk;
    private final Memory memory;
    private final long commitNanos;

    /** How the run was asked to end. The first request stands. */
    private final AtomicReference<Commit.Then> requested = new AtomicReference<>(Commit.Then.GO_ON);

    private volatile boolean pauseRequested;
    private volatile long wakeAtNanos;

    private BitSet announcedEnds = new BitSet();
    private BitSet announcedHeld = new BitSet();
    private @Nullable RuntimeException readFailure;
    private boolean lastLaunched;
    private boolean uncommitted;
    private boolean callersWait;
    private boolean caughtUp;
    private long waveMillis;
    private long lastCommitNanos;
    private long pollAtNanos;
    private long pollPauseNanos;
    private long emptyPolls;

    Launcher(Run run, Sequencer sequencer, Collector collector, Duration commitEvery) {
        this.waves = run.waves();
        this.feeds = run.feeds();
        this.committer = run.committer();
        this.pace = run.pace();
        this.clock = run.clock();
        this.bell = run.bell();
        this.desk = run.desk();
        this.memory = run.memory();
        this.sequencer = sequencer;
        this.collector = collector;
        this.commitNanos = commitEvery.toNanos();
        this.lastCommitNanos = clock.nanos();
        this.pollAtNanos = lastCommitNanos;
        this.wakeAtNanos = lastCommitNanos;
    }

    void requestStop() {
        requested.compareAndSet(Commit.Then.GO_ON, Commit.Then.STOP);
    }

    void requestFinish() {
        requested.compareAndSet(Commit.Then.GO_ON, Commit.Then.FINISH);
    }

    void setPaused(boolean paused) {
        pauseRequested = paused;
        bell.wake();
    }

    /** A run that is to end must first read what the application has sent. */
    boolean isPausedOnRequest() {
        return pauseRequested && requested.get() == Commit.Then.GO_ON;
    }

    private boolean readsNothing() {
        return collector.isPaused() || isPausedOnRequest();
    }

    /** How long the conductor can be left alone if nothing else happens. */
    long idleNanos() {
        return Math.max(MIN_POLL_NANOS, wakeAtNanos - clock.nanos());
    }

    boolean step() {
        if (readFailure != null && waves.isEmpty()) {
            throw readFailure;
        }
        if (lastLaunched || readFailure != null || !waves.hasRoom()) {
            return false;
        }
        long now = clock.nanos();
        boolean launched = launchNext(now);
        wakeAt(now + Math.min(nanosToPoll(now), Math.min(nanosToCommit(now), nanosToResume())));
        return launched;
    }

    private void wakeAt(long nanos) {
        long before = wakeAtNanos;
        wakeAtNanos = nanos;
        if (before - nanos > MAX_POLL_NANOS) {
            bell.wake(); // the worker that watches the clock may be sleeping until the earlier plan's time
        }
    }

    private long nanosToPoll(long now) {
        if (!caughtUp || isPausedOnRequest()) {
            return MAX_POLL_NANOS;
        }
        return feeds.needPolling() ? pollAtNanos - now : MAX_SLEEP_NANOS;
    }

    private boolean launchNext(long now) {
        boolean canCommit = !collector.expectsCommit() && !committer.isBusy();
        // What the application sent before it asked for the end is read first, so the queues are looked at last.
        Commit.Then end = requested.get();
        boolean eventsWait = desk.hasEvents() && feeds.areHostGatesOpen(collector.endedStages());
        uncommitted |= collector.takeChangedUnasked();
        boolean finished = collector.isFinished() && !feeds.hasReplays();
        if (finished || ((end == Commit.Then.STOP || feeds.isRetryOver()) && (!eventsWait || collector.isPaused()))) {
            return canCommit && commit(List.of(), finished ? Commit.Then.FINISH : Commit.Then.STOP, now);
        }
        if (memory.refusal() != null) {
            return canCommit && commitAndFail(memory.refusal(), now);
        }
        if (canCommit && (nanosToCommit(now) <= 0 || collector.isFull())) {
            return commit(List.of(), Commit.Then.GO_ON, now);
        }
        if (collector.isFull()) {
            return false;
        }
        if (end == Commit.Then.FINISH && !eventsWait) {
            feeds.abandon();
        }
        List<Piece> pieces = readsNothing() ? List.of() : read(now, eventsWait);
        callersWait |= pieces.stream().anyMatch(piece -> piece.feed().isHost());
        if (canCommit && (callersWait || desk.wantsCommit())) {
            return commit(pieces, Commit.Then.GO_ON, now);
        }
        // A wave in flight may already be the one that was asked for.
        boolean asked = bell.answer()
                || collector.resumeAtMillis() == Workload.NOW
                || (waves.isEmpty() && nanosToResume() <= 0);
        boolean changes = !pieces.isEmpty()
                || asked
                || feeds.hasMarks()
                || !feeds.exhausted().equals(announcedEnds)
                || !feeds.heldStages(collector.endedStages()).equals(announcedHeld);
        if (!changes && !desk.hasReads()) {
            boolean done = canCommit && feeds.hasCaughtUp() && waves.isEmpty() && !collector.hasWorkLeft();
            return readFailure != null || (done && commit(List.of(), Commit.Then.CATCH_UP, now));
        }
        uncommitted |= changes;
        launch(pieces, null, Commit.Then.GO_ON);
        return true;
    }

    private long nanosToResume() {
        long at = collector.resumeAtMillis();
        return at == Time.END ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(Math.max(at, 0) - clock.millis());
    }

    private long nanosToCommit(long now) {
        boolean waiting = (caughtUp || readsNothing()) && waves.isEmpty();
        boolean keepsUp = (waiting || pace.isTrickling()) && collector.resumeAtMillis() != Workload.NOW;
        long interval = keepsUp ? Math.min(commitNanos, CAUGHT_UP_COMMIT_NANOS) : commitNanos;
        return uncommitted && !committer.isBusy() ? lastCommitNanos + interval - now : Long.MAX_VALUE;
    }

    private List<Piece> read(long now, boolean eventsWait) {
        List<Piece> pieces = new ArrayList<>();
        if ((eventsWait || now - pollAtNanos >= 0) && waves.freeBytes() > 0 && pace.allowsInput()) {
            try {
                feeds.poll(
                        pace.records(),
                        waves.freeBytes(),
                        new Now(clock.millis(), now),
                        collector.endedStages(),
                        collector.nextEventTimer(),
                        pieces);
            } catch (RuntimeException failure) {
                // What was read before may hold a bad record, and that is the one to report.
                readFailure = failure;
                return pieces;
            }
            caughtUp = pieces.isEmpty();
            emptyPolls = caughtUp ? emptyPolls + 1 : 0;
            long longest = emptyPolls < EMPTY_POLLS_UNTIL_IDLE ? MAX_POLL_NANOS : IDLE_POLL_NANOS;
            pollPauseNanos = caughtUp ? Math.min(longest, Math.max(MIN_POLL_NANOS, pollPauseNanos * 2)) : 0;
            pollAtNanos = now + pollPauseNanos;
        }
        return pieces;
    }

    private boolean commitAndFail(RuntimeException cause, long now) {
        readFailure = cause;
        return commit(List.of(), Commit.Then.GO_ON, now);
    }

    private boolean commit(List<Piece> pieces, Commit.Then then, long now) {
        uncommitted = false;
        callersWait = false;
        lastCommitNanos = now;
        lastLaunched = then != Commit.Then.GO_ON;
        launch(pieces, committer.nextScope(), then);
        return true;
    }

    private void launch(List<Piece> pieces, @Nullable CommitScope commit, Commit.Then then) {
        announcedEnds = feeds.exhausted();
        announcedHeld = feeds.heldStages(collector.endedStages());
        List<Integer> stages =
                pieces.stream().map(piece -> feeds.stageOf(piece.feed())).toList();
        if (!collector.holdsClock()) {
            waveMillis = clock.millis();
        }
        if (!pieces.isEmpty()) {
            pace.noteLaunchOfInput();
        }
        Wave wave = waves.launch(new Wave.Orders(
                pieces,
                stages,
                pace.records(),
                waveMillis,
                commit,
                desk.hasSubscribers(),
                desk.takeReads(),
                announcedHeld));
        Agenda agenda =
                new Agenda(wave, feeds.takeMarks(), announcedEnds, feeds.isAbandoned(), then, new ArrayList<>());
        sequencer.expect(agenda);
        collector.expect(agenda);
    }
}
