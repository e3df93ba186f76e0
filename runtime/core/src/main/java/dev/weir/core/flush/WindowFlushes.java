package dev.weir.core.flush;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.spi.EventHandler;
import dev.weir.state.TimeDomain;

/** Flushes a window when the watermark reaches its end, which it does here only after every key has reported. */
final class WindowFlushes implements EventHandler {
    private final Gatherer<?, ?> gatherer;
    private final CurrentCall call;
    private final Alarm alarm;

    WindowFlushes(String name, Gatherer<?, ?> gatherer, KeyedContext context) {
        this.gatherer = gatherer;
        this.call = context.call();
        this.alarm = context.tables().timer(name + "_timer", TimeDomain.EVENT_TIME, this::onTimer);
    }

    @Override
    public void onEvent(int input, Object key, Object event) {
        Share<?, ?> share = (Share<?, ?>) event;
        gatherer.add(share);
        if (share.end() < alarm.time()) {
            alarm.set(share.end());
        }
    }

    private void onTimer() {
        call.setTimestamp(call.timestamp() - 1);
        gatherer.flushOldest(window -> "the window from " + window.start() + " to " + window.end());
        Share<?, ?> next = gatherer.oldest();
        if (next != null) {
            alarm.set(next.end());
        }
    }
}
