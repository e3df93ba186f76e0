package dev.weir.core.window;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import org.jspecify.annotations.Nullable;

/** Passes an event on once for each of its windows, with the window as part of its key. */
final class KeyByWindow implements Receiver {
    private final Grid grid;
    private final StepContext context;
    private final Receiver next;

    KeyByWindow(Grid grid, StepContext context) {
        this.grid = grid;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        long time = context.timestamp();
        long last = grid.lastEnd(time);
        for (long end = grid.firstEnd(time); end <= last; end = grid.firstEnd(end)) {
            next.accept(new WindowKey<>(requireNonNull(key), grid.startOf(end), end), value);
        }
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
