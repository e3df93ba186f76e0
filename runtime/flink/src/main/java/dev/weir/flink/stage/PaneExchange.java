package dev.weir.flink.stage;

import dev.weir.core.operator.Receiver;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Ends a chain before a windowed step, and combines the events that are sure to be on time. Copied per step. */
final class PaneExchange implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Horizon horizon;
    private final HeldPanes panes;
    private final Frame frame;

    PaneExchange(Horizon horizon, HeldPanes panes, Frame frame) {
        this.horizon = horizon;
        this.panes = panes;
        this.frame = frame;
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        long watermark = horizon.advanceToCall();
        if (panes.isInCurrent(frame.timestamp)) {
            panes.current().accept(key, value);
        } else {
            horizon.wayFor(panes, frame.timestamp, watermark).accept(key, value);
        }
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
