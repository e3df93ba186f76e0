package dev.weir.engine.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A future whose callbacks never run on the thread that settles it. A thread that waits in {@link #join} completes the
 * future itself, which saves a hand-off and makes it independent of other callers' callbacks.
 */
final class Promise<T> extends CompletableFuture<T> {
    private final CompletableFuture<Runnable> completion = new CompletableFuture<>();
    private volatile boolean joined;

    /** Has {@code complete}, which may run twice, run by a thread that waits or else by {@code callbacks}. */
    void settle(Runnable complete, Executor callbacks) {
        completion.complete(complete);
        if (!joined) {
            callbacks.execute(complete);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public T join() {
        if (!isDone()) {
            joined = true;
            // The application may end the wait itself, by a time limit or by cancelling.
            handle((value, failure) -> completion.complete(() -> {}));
            completion.join().run();
        }
        return super.join();
    }
}
