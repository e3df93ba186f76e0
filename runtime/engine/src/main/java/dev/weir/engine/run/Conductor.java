package dev.weir.engine.run;

import dev.weir.engine.commit.Committer;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The serial part of a run: it launches waves, accounts for their input in order, and retires them. It has no thread of
 * its own. Any worker that passes by does the next step, unless another is at it.
 */
final class Conductor {
    private final AtomicBoolean busy = new AtomicBoolean();
    private final Launcher launcher;
    private final Sequencer sequencer;
    private final Collector collector;
    private final Committer committer;

    Conductor(Launcher launcher, Sequencer sequencer, Collector collector, Committer committer) {
        this.launcher = launcher;
        this.sequencer = sequencer;
        this.collector = collector;
        this.committer = committer;
    }

    boolean step() {
        if (busy.get() || !busy.compareAndSet(false, true)) {
            return false;
        }
        try {
            boolean sequenced = sequencer.step();
            boolean retired = collector.step();
            boolean launched = launcher.step();
            busy.set(false);
            return sequenced || retired || launched;
        } catch (Throwable cause) {
            // It stays busy for good: nothing more may be launched or committed.
            committer.fail(cause);
            return true;
        }
    }
}
