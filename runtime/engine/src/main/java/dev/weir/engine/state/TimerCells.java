package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Time;
import dev.weir.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A timer's settings. Few timers have output times, so those take no room until the first is set. */
final class TimerCells extends Cells<Object> {
    private static final Codec<Alarm.Setting> CODEC = Codec.of(DataType.of(Alarm.Setting.class));

    private long[] times = new long[0];
    private long @Nullable [] outputTimes;

    long time(int slot) {
        return times[slot];
    }

    long outputTime(int slot) {
        return outputTimes == null ? Time.END : outputTimes[slot];
    }

    void set(int slot, long time, long outputTime) {
        times[slot] = time;
        if (outputTimes == null && outputTime != Time.END) {
            outputTimes = new long[times.length];
            Arrays.fill(outputTimes, Time.END);
        }
        if (outputTimes != null) {
            outputTimes[slot] = outputTime;
        }
    }

    @Override
    public Alarm.Setting get(int slot) {
        return new Alarm.Setting(time(slot), outputTime(slot) == Time.END ? null : outputTime(slot));
    }

    @Override
    public void set(int slot, Object value) {
        Alarm.Setting setting = (Alarm.Setting) value;
        set(slot, setting.time(), setting.outputTime() == null ? Time.END : setting.outputTime());
    }

    @Override
    public void copy(Cells<Object> source, int from, int to) {
        set(to, source.get(from));
    }

    @Override
    void clear(int slot) {}

    @Override
    public void grow(int capacity) {
        times = Arrays.copyOf(times, capacity);
        if (outputTimes != null) {
            outputTimes = Arrays.copyOf(outputTimes, capacity);
        }
    }

    @Override
    long touch(int[] slots, int from, int to) {
        return Prefetching.touch(times, 1, slots, from, to);
    }

    @Override
    void encode(int slot, ByteWriter out) {
        CODEC.write(get(slot), out);
    }

    /** With the timer's place in a {@link Schedule}. */
    @Override
    int width() {
        return (outputTimes == null ? 1 : 2) * (Long.BYTES + Schedule.BYTES_PER_SLOT);
    }
}
