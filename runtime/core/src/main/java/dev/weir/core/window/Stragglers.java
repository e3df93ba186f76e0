package dev.weir.core.window;

import dev.weir.core.codec.Codec;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Timeline;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps results the same in a later keyed step, where events overtake one another and the timers. An event may there
 * carry a watermark that has closed a window which still awaits events that are on time. It waits, stored by that
 * watermark, until time has moved past it. All that carry the same one have then come, and are taken in a set order.
 */
final class Stragglers implements EventHandler {
    record Straggler<T>(long timestamp, T event) {}

    final OpenWindows windows;
    private final CurrentCall call;
    private final Timeline<Straggler<Object>> waiting;
    private final Comparator<Straggler<Object>> order;
    private final Alarm alarm;

    /** @param newWindows called once this has declared its timer, which must fire before theirs */
    Stragglers(String name, KeyedContext context, DataType<?> eventType, Supplier<OpenWindows> newWindows) {
        DataType<Straggler<Object>> type = DataType.generic(Straggler.class, eventType);
        this.call = context.call();
        this.waiting = context.tables().timeline(name + "_waiting", Timeline.Layout.MOMENTS, type);
        this.order = Comparator.<Straggler<Object>>comparingLong(Straggler::timestamp)
                .thenComparing(Codec.of(type)::encode, Arrays::compare);
        this.alarm = context.tables().timer(name + "_waiting_timer", TimeDomain.EVENT_TIME, this::release);
        this.windows = newWindows.get();
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        if (input != Combiner.INPUT && windows.dependsOnClosing(call.timestamp(), call.watermark())) {
            waiting.add(call.watermark(), new Straggler<>(call.timestamp(), event));
            setTimer();
        } else {
            windows.onEvent(input, key, event);
        }
    }

    private void release() {
        long watermark = waiting.time(waiting.first());
        List<Straggler<Object>> due = new ArrayList<>();
        while (!waiting.isEmpty() && waiting.time(waiting.first()) == watermark) {
            due.add(waiting.get(waiting.first()));
            waiting.remove(waiting.first());
        }
        due.sort(order);
        for (Straggler<Object> straggler : due) {
            try {
                windows.take(straggler.timestamp(), watermark, straggler.event());
            } catch (Throwable cause) {
                windows.attempt.fail(straggler.event(), cause);
            }
            windows.attempt.end();
        }
        setTimer();
    }

    private void setTimer() {
        if (!waiting.isEmpty()) {
            alarm.set(waiting.time(waiting.first()) + 1);
        }
    }
}
