package dev.weir.core.window;

import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Timeline;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import java.lang.invoke.MethodHandles;

/**
 * The short cut for an event that is on time and falls in its key's latest pane, whose timer is therefore set. Most
 * events fall in the same pane as the one before, so its bounds are kept. Copied per step.
 */
final class LatestPane implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Timeline<Object> panes;
    private final Folder<Object, Object> step;
    private final Grid grid;
    private final CurrentCall call;
    private final EventHandler rest;
    private long start;
    private long end;

    LatestPane(Timeline<Object> panes, Folder<Object, Object> step, Grid grid, CurrentCall call, EventHandler rest) {
        this.panes = panes;
        this.step = step;
        this.grid = grid;
        this.call = call;
        this.rest = rest;
    }

    @Override
    public boolean takeQuickly(int input, Object event) throws Exception {
        long time = call.timestamp();
        if (time < start || time >= end) {
            start = grid.paneStart(time);
            end = grid.paneEnd(time);
        }
        int latest = panes.lastAt(end);
        if (latest == Timeline.NONE || call.watermark() >= end || input == Combiner.INPUT) {
            return false;
        }
        panes.set(latest, Boxes.renew(step.apply(panes.get(latest), event)));
        return true;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        rest.onEvent(input, key, event);
    }
}
