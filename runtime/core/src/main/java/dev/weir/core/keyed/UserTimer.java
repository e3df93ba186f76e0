package dev.weir.core.keyed;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.state.KeyTimer;
import java.time.Instant;
import java.util.Optional;

/** A runner's timer with the rules that user code needs: settings are checked, and come to an end. */
final class UserTimer implements KeyTimer {
    private final String name;
    private final Alarm alarm;
    private final Encores encores;

    UserTimer(String name, Alarm alarm, Encores encores) {
        this.name = name;
        this.alarm = alarm;
        this.encores = encores;
    }

    @Override
    public void set(long epochMillis) {
        Time.checked(epochMillis);
        if (encores.setting(name)) {
            alarm.set(epochMillis);
        }
    }

    @Override
    public Optional<Instant> time() {
        long time = alarm.time();
        return time == Time.END ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }

    @Override
    public void cancel() {
        encores.cancelling(name);
        alarm.cancel();
    }
}
