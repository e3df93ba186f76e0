package dev.weir.core.window;

import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Timeline;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;

/**
 * The short cut for an event that is on time and falls in its key's latest session. The timer stays where it is, and
 * moves on when it finds the session still open. Copied per step.
 */
final class LatestSession implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Timeline<Session<Object>> sessions;
    private final Folder<Object, Object> step;
    private final long gap;
    private final CurrentCall call;
    private final EventHandler rest;

    LatestSession(
            Timeline<Session<Object>> sessions,
            Folder<Object, Object> step,
            long gap,
            CurrentCall call,
            EventHandler rest) {
        this.sessions = sessions;
        this.step = step;
        this.gap = gap;
        this.call = call;
        this.rest = rest;
    }

    @Override
    public boolean takeQuickly(int input, Object event) throws Exception {
        long time = call.timestamp();
        int latest = sessions.last();
        if (latest != Timeline.NONE && sessions.time(latest) <= time && call.watermark() <= time) {
            Session<Object> session = sessions.get(latest);
            if (time < session.end()) {
                Object value = Boxes.renew(step.apply(session.value(), event));
                sessions.set(latest, new Session<>(Math.max(session.end(), time + gap), value, session.phase()));
                return true;
            }
        }
        return false;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        rest.onEvent(input, key, event);
    }
}
