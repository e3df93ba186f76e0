package dev.weir.core.state;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.core.steps.Attempt;

final class UndoableAlarm implements Alarm {
    private final Alarm alarm;
    private final Attempt attempt;

    UndoableAlarm(Alarm alarm, Attempt attempt) {
        this.alarm = alarm;
        this.attempt = attempt;
    }

    @Override
    public void set(long time) {
        remember();
        alarm.set(time);
    }

    @Override
    public void set(long time, long outputTime) {
        remember();
        alarm.set(time, outputTime);
    }

    @Override
    public long time() {
        return alarm.time();
    }

    @Override
    public long outputTime() {
        return alarm.outputTime();
    }

    @Override
    public void cancel() {
        remember();
        alarm.cancel();
    }

    private void remember() {
        long time = alarm.time();
        long outputTime = alarm.outputTime();
        attempt.onUndo(time == Time.END ? alarm::cancel : () -> alarm.set(time, outputTime));
    }
}
