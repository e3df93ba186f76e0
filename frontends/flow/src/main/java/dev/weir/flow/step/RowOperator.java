package dev.weir.flow.step;

import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.call.MessageHandler;
import dev.weir.flow.call.RowCalls;
import dev.weir.flow.call.RowContext;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.Timer;
import dev.weir.flow.row.Visit;
import java.util.List;

/** Calls a {@link RowFunction} for each message, timer and visit as it comes, on the runner's own tables. */
final class RowOperator implements KeyedOperator {
    private final Signature signature;
    private final List<String> streams;
    private final RowFunction function;
    private final KeyedStage stage;
    private final RowContext context;
    private final KeyedOperator loop;

    RowOperator(ComputationStep step, KeyedStage stage) {
        this.signature = step.signature();
        this.streams = signature.parentStreams();
        this.function = (RowFunction) step.function().get();
        this.stage = stage;
        this.context = new RowContext(signature, stage);
        MessageHandler handler = stage.context.copyOf(MessageHandler.class, RowCalls.TEMPLATE, function, context);
        this.loop = stage.context.copyOf(KeyedOperator.class, EachMessage.TEMPLATE, handler, stage, context);
        stage.listen(this::onCall);
    }

    @Override
    public long greatestTimestamp(long ofInput) {
        return stage.greatestTimestamp(ofInput);
    }

    @Override
    public void onEvents(Events events) {
        stage.services.requireSound();
        loop.onEvents(events);
    }

    private void onCall(int stream, long triggerTimestamp) {
        try {
            long number = context.begin(stream);
            String id = streams.get(stream);
            Object key = stage.call.key();
            long eventTimestamp = Seconds.of(stage.call.timestamp());
            if (stream < signature.firstVisitor()) {
                function.onTimer(
                        new Timer(id, signature.key(), key, triggerTimestamp, eventTimestamp, stage.now(), number),
                        context,
                        context);
            } else {
                function.onVisit(
                        new Visit(id, signature.key(), key, eventTimestamp, stage.now(), number), context, context);
            }
            context.settle();
        } catch (Throwable cause) {
            context.forget();
            stage.attempt.fail(null, cause);
        }
        stage.end();
    }
}
