package dev.weir.flink.state;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.core.stage.Timetable;
import dev.weir.type.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One named timer. Its table alone is stored; the {@link Agenda}s that find the keys in time order are built from it. */
final class TimerTable extends Table implements Timetable.Entry {
    /**
     * @param outputTime {@link Time#END} if there is none
     * @param queuedAt the time of its entry in the agenda, which stays when the timer is moved later
     */
    record Pending(long time, long outputTime, long queuedAt) {}

    private final ValueTable settings;
    private final Agenda agenda;
    private final Agenda holds;
    private Runnable callback = () -> {};

    TimerTable(Cursor cursor, String name, Agenda agenda, Agenda holds) {
        super(Column.of(name, DataType.of(Pending.class)));
        this.settings = new ValueTable(cursor, column);
        this.agenda = agenda;
        this.holds = holds;
    }

    void declare(Runnable newCallback) {
        callback = newCallback;
        agenda.add(this);
        holds.add(this);
    }

    @Nullable
    Pending pending() {
        return (Pending) settings.stored();
    }

    @Override
    public void set(long time) {
        set(time, Time.END);
    }

    @Override
    public void set(long time, long outputTime) {
        Pending old = pending();
        if (old != null && old.time() == time && old.outputTime() == outputTime) {
            return;
        }
        long queuedAt = old == null ? time : Math.min(time, old.queuedAt());
        if (old == null || queuedAt < old.queuedAt()) {
            agenda.enqueue(queuedAt, this);
        }
        if (outputTime != Time.END && (old == null || outputTime != old.outputTime())) {
            holds.enqueue(outputTime, this);
        }
        store(old, new Pending(time, outputTime, queuedAt));
    }

    /** Gives the timer a new entry in the agenda, now that the old one has come up. */
    void requeue(Pending old) {
        settings.store(new Pending(old.time(), old.outputTime(), old.time()));
        agenda.enqueue(old.time(), this);
    }

    private void store(@Nullable Pending old, @Nullable Pending next) {
        settings.store(next);
        agenda.count(old, next);
        holds.count(old, next);
    }

    @Override
    public long time() {
        Pending pending = pending();
        return pending == null ? Time.END : pending.time();
    }

    @Override
    public long outputTime() {
        Pending pending = pending();
        return pending == null ? Time.END : pending.outputTime();
    }

    @Override
    public void cancel() {
        Pending old = pending();
        if (old != null) {
            store(old, null);
        }
    }

    @Override
    public void fire() {
        cancel();
        callback.run();
    }

    @Override
    public boolean isEmpty() {
        return settings.isEmpty();
    }

    @Override
    public void forEachRow(Table.Rows rows) {
        if (!isEmpty()) {
            rows.accept(null, new Alarm.Setting(time(), outputTime() == Time.END ? null : outputTime()));
        }
    }

    @Override
    public void apply(@Nullable Object subKey, @Nullable Object value) {
        if (value instanceof Alarm.Setting setting) {
            set(setting.time(), Objects.requireNonNullElse(setting.outputTime(), Time.END));
        } else {
            cancel();
        }
    }

    @Override
    void revive() {
        settings.revive();
    }
}
