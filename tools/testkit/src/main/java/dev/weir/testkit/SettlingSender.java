package dev.weir.testkit;

import dev.weir.host.Sender;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Sends to a test's current run, and lets that run answer before the call returns. */
record SettlingSender<I, R>(Supplier<Sender<I, R>> current, Runnable settle) implements Sender<I, R> {
    @Override
    public CompletableFuture<Void> send(I event) {
        return settled(current.get().send(event));
    }

    @Override
    public CompletableFuture<Void> send(String id, I event) {
        return settled(current.get().send(id, event));
    }

    @Override
    public CompletableFuture<R> ask(I event) {
        return settled(current.get().ask(event));
    }

    @Override
    public CompletableFuture<R> ask(String id, I event) {
        return settled(current.get().ask(id, event));
    }

    private <T> CompletableFuture<T> settled(CompletableFuture<T> future) {
        settle.run();
        return future;
    }
}
