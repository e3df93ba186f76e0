package dev.weir.core.keyed;

import dev.weir.core.operator.Time;
import dev.weir.core.steps.Attempt;
import dev.weir.state.KeyTimer;
import java.time.Instant;
import java.util.Optional;

/** A runner's timer with the rules that user code needs: settings are checked, can be undone, and come to an end. */
final class UserTimer implements KeyTimer {
    private final String name;
    private final KeyTimer timer;
    private final Attempt attempt;
    private final Encores encores;

    UserTimer(String name, KeyTimer timer, Attempt attempt, Encores encores) {
        this.name = name;
        this.timer = timer;
        this.attempt = attempt;
        this.encores = encores;
    }

    @Override
    public void set(long epochMillis) {
        Time.checked(epochMillis);
        if (encores.setting(name)) {
            remember();
            timer.set(epochMillis);
        }
    }

    @Override
    public Optional<Instant> time() {
        return timer.time();
    }

    @Override
    public void cancel() {
        remember();
        encores.cancelling(name);
        timer.cancel();
    }

    private void remember() {
        if (attempt.isUndoable()) {
            Optional<Instant> before = timer.time();
            attempt.onUndo(() -> {
                encores.cancelling(name);
                before.ifPresentOrElse(timer::set, timer::cancel);
            });
        }
    }
}
