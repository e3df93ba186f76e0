package dev.weir.flow.step;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.flow.call.MessageHandler;
import dev.weir.flow.call.RowContext;
import java.lang.invoke.MethodHandles;

/** The hot loop of a {@link RowOperator}. It is copied per step. */
final class EachMessage implements KeyedOperator {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final MessageHandler handler;
    private final KeyedStage stage;
    private final RowContext context;

    EachMessage(MessageHandler handler, KeyedStage stage, RowContext context) {
        this.handler = handler;
        this.stage = stage;
        this.context = context;
    }

    @Override
    public void onEvents(Events events) {
        int size = events.size();
        long now = stage.now();
        for (int row = 0; row < size; row++) {
            events.select(row);
            try {
                handler.onMessage(events.input(row), events.value(row), stage.beginMessage(), now);
            } catch (Throwable cause) {
                context.forget();
                stage.attempt.refuse(new Arrival(events.input(row), events.key(row), events.value(row)), cause);
            }
            stage.end();
            events.finish();
        }
    }
}
