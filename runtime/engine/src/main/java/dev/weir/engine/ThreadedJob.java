package dev.weir.engine;

import static java.util.Objects.requireNonNull;

import dev.weir.JobStatus;
import dev.weir.Summary;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Worker;
import dev.weir.error.WeirException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an engine on real threads: one per worker, and one for the committer, which also cleans up at the end.
 *
 * <p>A job must end even when the heap is full. So the way from a failure to the end allocates nothing outside a {@code
 * try}, and callers wait for the committer's thread, which needs no memory to tell them.
 */
final class ThreadedJob extends HostedJob {
    @SuppressWarnings("UnnecessaryLambda") // one in place would allocate when it is first reached
    private static final LongSupplier UNTIL_WOKEN = () -> Long.MAX_VALUE;

    private final Engine engine;
    private final Runner[] workers;
    private final Runner committer = new Runner("weir-committer", this::commit);
    private final boolean spins;
    private final BooleanSupplier committerHasWork;
    private volatile @Nullable Summary lastSummary;
    private volatile @Nullable Throwable failure;
    private volatile boolean failureReported;

    private ThreadedJob(Engine engine, Path stateFolder) {
        super(engine.desk(), stateFolder);
        this.engine = engine;
        engine.desk().useThreads(this::isOwn, task -> Callbacks.POOL.execute(task));
        List<Worker> agents = engine.workers();
        this.workers = new Runner[agents.size()];
        for (int index = 0; index < workers.length; index++) {
            Worker worker = agents.get(index);
            // One worker that watches the clock is enough: whatever it then does wakes the others.
            LongSupplier patience = index == 0 ? engine::idleNanos : UNTIL_WOKEN;
            workers[index] = new Runner("weir-worker-" + index, self -> work(self, worker, patience));
        }
        this.spins = workers.length <= Runtime.getRuntime().availableProcessors();
        this.committerHasWork = engine.committer()::hasWork;
    }

    static ThreadedJob start(Engine engine, Path stateFolder) {
        ThreadedJob job = new ThreadedJob(engine, stateFolder);
        engine.wakeWith(job::wakeOthers);
        for (Runner worker : job.workers) {
            worker.thread().start();
        }
        job.committer.thread().start();
        return job;
    }

    private boolean isOwn(Thread thread) {
        return thread.equals(committer.thread())
                || Arrays.stream(workers).anyMatch(worker -> thread.equals(worker.thread()));
    }

    private void work(Runner self, Worker worker, LongSupplier patience) {
        try {
            BooleanSupplier lastTry = () -> engine.isOver() || worker.step();
            BooleanSupplier step = worker::step;
            Spinner spinner = new Spinner(System::nanoTime, Thread::yield);
            boolean wasBusy = false;
            while (!engine.isOver()) {
                wasBusy = worker.step()
                        || (wasBusy && spins && spinner.spin(step))
                        || self.sleepUnless(lastTry, patience);
                if (wasBusy && worker.hasNews()) {
                    wakeOthers();
                }
            }
        } catch (Throwable cause) {
            engine.committer().fail(cause);
            committer.wake();
        }
    }

    private void commit(Runner self) {
        while (!engine.isOver()) {
            if (engine.committer().step()) {
                wakeOthers();
            } else {
                self.sleepUnless(committerHasWork, UNTIL_WOKEN);
            }
        }
        failure = engine.committer().failure();
        try (engine) {
            for (Runner worker : workers) {
                worker.thread().join();
            }
            lastSummary = engine.summary(); // it asks the sources, so they must still be open
        } catch (Throwable cause) {
            failure = failure == null ? cause : failure;
        }
    }

    private void wakeOthers() {
        for (Runner worker : workers) {
            worker.wake();
        }
        if (engine.committer().hasWork()) {
            committer.wake();
        }
    }

    @Override
    public Summary await() throws InterruptedException {
        committer.thread().join();
        if (failure != null) {
            throw report(failure);
        }
        return requireNonNull(lastSummary);
    }

    @Override
    public Summary summary() {
        return lastSummary != null ? lastSummary : engine.summary();
    }

    @Override
    public JobStatus status() {
        return engine.status(summary());
    }

    @Override
    public void pause() {
        engine.setPaused(true);
    }

    @Override
    public void resume() {
        engine.setPaused(false);
    }

    @Override
    public void finish() {
        engine.requestFinish();
        wakeOthers();
    }

    @Override
    public void close() {
        engine.requestStop();
        wakeOthers();
        if (isOwn(Thread.currentThread())) {
            return; // it would wait for itself
        }
        committer.awaitEnd();
        if (failure != null && !failureReported) {
            throw report(failure);
        }
    }

    private WeirException report(Throwable cause) {
        failureReported = true;
        if (cause instanceof OutOfMemoryError || cause.getCause() instanceof OutOfMemoryError) {
            return new WeirException(
                    "The run is out of memory. Its last commit is whole; resume it with a larger heap (-Xmx).", cause);
        }
        return cause instanceof WeirException explained
                ? explained
                : new WeirException("The run failed: " + cause, cause);
    }

    /** Where futures are completed. A callback there cannot hold up a commit, and may wait for another future. */
    private static final class Callbacks {
        /** More than a small machine has cores, so that a few callbacks that block do not hold up the others. */
        private static final int MIN_THREADS = 16;

        static final Executor POOL = new ForkJoinPool(
                Math.max(MIN_THREADS, Runtime.getRuntime().availableProcessors()),
                ForkJoinPool.defaultForkJoinWorkerThreadFactory,
                null,
                true);
    }
}
