package dev.weir.core.sequence;

import dev.weir.core.operator.Receiver;
import dev.weir.core.steps.Steps;
import dev.weir.function.Mapper;
import dev.weir.spi.EventHandler;
import dev.weir.state.MapState;
import java.lang.invoke.MethodHandles;

/** Emits an event if its key has not had one with the same id. */
final class PassUnseen implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final MapState<Object, Boolean> seen;
    private final Mapper<Object, Object> id;
    private final Receiver out;

    PassUnseen(MapState<Object, Boolean> seen, Mapper<Object, Object> id, Receiver out) {
        this.seen = seen;
        this.id = id;
        this.out = out;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        if (seen.putIfAbsent(Steps.present(id.apply(event), "id"), true) == null) {
            out.accept(key, event);
        }
    }
}
