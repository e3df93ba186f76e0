package dev.weir.core.keyed;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.spi.Call;
import dev.weir.state.KeyTimer;
import dev.weir.state.TimeDomain;
import java.time.Instant;
import java.util.Optional;

/** A runner's timer with the rules that user code needs: settings are checked, and come to an end. */
final class UserTimer implements KeyTimer {
    private final Alarm alarm;
    private final Encores encores;
    private final OutputTimes outputTimes;

    UserTimer(String table, TimeDomain clock, Call callback, UserCalls calls) {
        this.encores = calls.encores;
        this.outputTimes = new OutputTimes(table, clock, calls.current);
        this.alarm = calls.tables.timer(table, clock, () -> {
            calls.encores.firing(this);
            calls.run(callback);
        });
    }

    @Override
    public void set(long epochMillis) {
        Time.checked(epochMillis);
        if (encores.allowSetting()) {
            alarm.set(epochMillis);
            encores.set(this);
        }
    }

    @Override
    public void set(Instant time, Instant outputTime) {
        long millis = Time.checked(time.toEpochMilli());
        long outputMillis = outputTimes.checked(outputTime, millis, alarm.outputTime());
        if (encores.allowSetting()) {
            alarm.set(millis, outputMillis);
            encores.set(this);
        }
    }

    @Override
    public Optional<Instant> time() {
        long time = alarm.time();
        return time == Time.END ? Optional.empty() : Optional.of(Instant.ofEpochMilli(time));
    }

    @Override
    public void cancel() {
        alarm.cancel();
        encores.cancelled(this);
    }
}
