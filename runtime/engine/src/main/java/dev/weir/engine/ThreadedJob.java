package dev.weir.engine;

import static java.util.Objects.requireNonNull;

import dev.weir.JobStatus;
import dev.weir.Summary;
import dev.weir.engine.run.Engine;
import dev.weir.engine.run.Worker;
import dev.weir.error.WeirException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Runs an engine on real threads: one per worker, and one for the committer, which also cleans up at the end. */
final class ThreadedJob extends HostedJob {
    private static final long UNTIL_WOKEN = Long.MAX_VALUE;

    private final Engine engine;
    private final List<Runner> workers = new ArrayList<>();
    private final Runner committer = new Runner("weir-committer", this::commit);
    private final boolean spins;
    private final CompletableFuture<Summary> ended = new CompletableFuture<>();
    private volatile boolean failureReported;

    private ThreadedJob(Engine engine, Path stateFolder) {
        super(engine.desk(), stateFolder);
        this.engine = engine;
        engine.desk().useThreads(this::isOwn, task -> Callbacks.POOL.execute(task));
        for (Worker worker : engine.workers()) {
            // One worker that watches the clock is enough: whatever it then does wakes the others.
            LongSupplier patience = workers.isEmpty() ? engine::idleNanos : () -> UNTIL_WOKEN;
            workers.add(new Runner("weir-worker-" + workers.size(), self -> work(self, worker, patience)));
        }
        this.spins = workers.size() <= Runtime.getRuntime().availableProcessors();
    }

    static ThreadedJob start(Engine engine, Path stateFolder) {
        ThreadedJob job = new ThreadedJob(engine, stateFolder);
        engine.wakeWith(job::wakeOthers);
        job.workers.forEach(worker -> worker.thread().start());
        job.committer.thread().start();
        return job;
    }

    private boolean isOwn(Thread thread) {
        return thread.equals(committer.thread()) || workers.stream().anyMatch(worker -> thread.equals(worker.thread()));
    }

    private void work(Runner self, Worker worker, LongSupplier patience) {
        BooleanSupplier lastTry = () -> engine.isOver() || worker.step();
        BooleanSupplier step = worker::step;
        Spinner spinner = new Spinner(System::nanoTime, Thread::yield);
        try {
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
                self.sleepUnless(engine.committer()::hasWork, () -> UNTIL_WOKEN);
            }
        }
        Throwable failure = engine.committer().failure();
        Summary summary = null;
        try (engine) {
            for (Runner worker : workers) {
                worker.thread().join();
            }
            summary = engine.summary(); // it asks the sources, so they must still be open
        } catch (Throwable cause) {
            failure = failure == null ? cause : failure;
        }
        if (failure == null) {
            ended.complete(requireNonNull(summary));
        } else {
            ended.completeExceptionally(failure);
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
        try {
            return ended.get();
        } catch (ExecutionException failed) {
            throw report(requireNonNull(failed.getCause()));
        }
    }

    @Override
    public Summary summary() {
        return ended.isDone() && !ended.isCompletedExceptionally() ? ended.join() : engine.summary();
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
        if (committer.isCurrent() || workers.stream().anyMatch(Runner::isCurrent)) {
            return; // it would wait for itself
        }
        try {
            ended.join();
        } catch (CompletionException failed) {
            if (!failureReported) {
                throw report(requireNonNull(failed.getCause()));
            }
        }
    }

    private WeirException report(Throwable failure) {
        failureReported = true;
        if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
            return new WeirException(
                    "The run is out of memory. Its last commit is whole; resume it with a larger heap (-Xmx).",
                    failure);
        }
        return failure instanceof WeirException explained
                ? explained
                : new WeirException("The run failed: " + failure, failure);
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
