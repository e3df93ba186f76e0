package dev.weir.flow.step;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.core.steps.Attempt;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.call.Cell;
import dev.weir.flow.call.MessageHandler;
import dev.weir.flow.call.RowCalls;
import dev.weir.flow.call.RowContext;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.service.Services;
import dev.weir.flow.service.Shipped;
import dev.weir.type.Row;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a source computation's row function, which has no state, among the steps that are fused with the source. All its
 * results go out together as {@link Result}s, since a source has one watermark, and are then dealt to their streams.
 */
public record SourceStep(
        Signature signature,
        Shipped<ProcessFunction> function,
        List<WatermarkStrategy.Assigner> assigners,
        Services services)
        implements StatelessStep {
    /** @param output negative for one that only moves the watermark */
    public record Result(int output, Row row, long millis) {}

    /** The step that sends each result to the output that has its number as a name. */
    public static StatelessStep dealing(int outputs) {
        return context -> new Dealer(IntStream.range(0, outputs)
                .mapToObj(output -> context.output(Integer.toString(output)))
                .toArray(Receiver[]::new));
    }

    @Override
    public Receiver instantiate(StepContext context) {
        return new Caller(this, context);
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Dealer(Receiver[] outputs) implements Receiver {
        @Override
        public void accept(@Nullable Object key, Object value) {
            Result result = (Result) value;
            if (result.output() >= 0) {
                outputs[result.output()].accept(null, result.row());
            }
        }

        @Override
        public boolean usesKey() {
            return false;
        }
    }

    private static final class Caller extends SharedStage implements Receiver {
        private final WatermarkStrategy.Assigner[] assigners;
        private final Attempt attempt;
        private final Receiver next;
        private final MessageHandler handler;

        Caller(SourceStep step, StepContext context) {
            super(step.signature(), step.services());
            this.assigners = step.assigners().toArray(WatermarkStrategy.Assigner[]::new);
            this.attempt = new Attempt(context);
            this.next = attempt.receiver(StepContext.MAIN);
            this.handler = context.copyOf(
                    MessageHandler.class,
                    RowCalls.TEMPLATE,
                    step.function().get(),
                    new RowContext(step.signature(), this));
        }

        @Override
        public void accept(@Nullable Object key, Object value) {
            try {
                handler.onMessage(0, value, 0, 0);
            } catch (Throwable cause) {
                attempt.refuse(new Arrival(null, value), cause);
            }
            attempt.end();
        }

        @Override
        public boolean usesKey() {
            return false;
        }

        @Override
        public void emit(int output, Row row, long eventTimestamp, boolean distribute) {
            long millis = Seconds.toMillis(assigners[output].secondsOf(row, eventTimestamp));
            next.accept(null, new Result(distribute ? output : -1, row, millis));
        }

        @Override
        public long watermark() {
            return 0;
        }

        @Override
        public Cell cell(int state) {
            throw new IllegalStateException("A source computation with state is a keyed step.");
        }

        @Override
        public void addTimer(int timerStream, long triggerTimestamp, long eventTimestamp) {
            throw new IllegalStateException("A source computation has no timer streams.");
        }
    }
}
