package dev.weir.core.window;

import dev.weir.core.keyed.UserScope;
import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Time;
import dev.weir.spi.EventHandler;
import dev.weir.spi.WindowHandler;
import dev.weir.state.TimeDomain;

/** Calls a user's function for a {@link WindowKey} until that window expires. */
final class WindowFunctionCalls implements EventHandler {
    private final WindowRules rules;
    private final Grid grid;
    private final UserScope scope;
    private final WindowHandler function;
    private final CurrentCall call;
    private final Alarm expiry;

    /** Comes after the function's own timers, so that the expiry also fires after them. */
    WindowFunctionCalls(String name, WindowRules rules, UserScope scope, KeyedContext context) {
        this.rules = rules;
        this.grid = rules.newGrid();
        this.scope = scope;
        this.function = (WindowHandler) scope.handler();
        this.call = context.call();
        this.expiry = context.tables().timer(name + "_window_timer", TimeDomain.EVENT_TIME, this::expire);
        function.locateBy(() -> ((WindowKey<?>) call.key()).window());
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        WindowKey<?> window = (WindowKey<?>) key;
        long time = call.timestamp();
        long watermark = call.watermark();
        if (watermark < window.end() + rules.lateness()) {
            function.onEvent(input, window.key(), event);
            scheduleExpiry(window.end(), watermark);
        } else if (window.end() == grid.lastEnd(time)) {
            call.rejectLate(event, rules.tooLate(time, window.end(), watermark));
        }
    }

    private void scheduleExpiry(long end, long watermark) {
        if (rules.lateness() > 0) {
            // The hold keeps the expiry's results on time, unless the window had only late events.
            expiry.set(end + rules.lateness(), Math.min(expiry.outputTime(), Math.max(end - 1, watermark)));
        } else if (expiry.time() == Time.END) {
            expiry.set(end);
        }
    }

    private void expire() {
        WindowKey<?> window = (WindowKey<?>) call.key();
        call.setTimestamp(window.end() - 1);
        scope.run(() -> function.onExpiry(window.key()));
        scope.attempt().run(scope::clearAll);
    }
}
