package dev.weir.engine.task;

import java.util.concurrent.atomic.AtomicBoolean;

/** Lets any thread ask for a wave. */
public final class Bell implements Runnable {
    private final AtomicBoolean rung = new AtomicBoolean();
    private volatile Runnable waker = () -> {};

    /** Says how to get a sleeping worker to look. */
    public void wakeWith(Runnable newWaker) {
        waker = newWaker;
    }

    @Override
    public void run() {
        if (!rung.getAndSet(true)) {
            waker.run();
        }
    }

    /** Has a worker look for work, without asking for a wave. */
    public void wake() {
        waker.run();
    }

    /** Whether it has rung since this was last asked. */
    public boolean answer() {
        return rung.get() && rung.getAndSet(false);
    }
}
