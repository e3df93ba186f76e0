package dev.weir.engine;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A thread that steps one of the engine's agents, and sleeps when it has nothing to do. */
final class Runner {
    private final Thread thread;
    private volatile boolean asleep;

    Runner(String name, Consumer<Runner> loop) {
        // Newer JVMs keep the task of a thread that has ended, and a worker's loop leads to all its state.
        Queue<Consumer<Runner>> once = new ArrayDeque<>(List.of(loop));
        this.thread = new Thread(() -> once.remove().accept(this), name);
        thread.setDaemon(false);
    }

    Thread thread() {
        return thread;
    }

    /** An interrupt does not cut this short, and is left for the caller. */
    void awaitEnd() {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Sleeps until woken or until {@code nanos} have passed, unless {@code lastTry} finds work. It is tried once this
     * counts as asleep, so work that appears at any moment either is found or wakes it.
     *
     * @return what {@code lastTry} returned
     */
    boolean sleepUnless(BooleanSupplier lastTry, LongSupplier nanos) {
        asleep = true;
        boolean found = lastTry.getAsBoolean();
        if (!found) {
            // An interrupt that user code left behind would turn every sleep into a spin.
            Thread.interrupted();
            LockSupport.parkNanos(nanos.getAsLong());
        }
        asleep = false;
        return found;
    }

    void wake() {
        if (asleep) {
            LockSupport.unpark(thread);
        }
    }
}
