package dev.weir.core.sequence;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.state.Expiries;
import dev.weir.core.steps.Attempt;
import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import dev.weir.function.Folder;
import dev.weir.function.Joiner;
import dev.weir.function.Mapper;
import dev.weir.spi.EventHandler;
import dev.weir.state.Expiry;
import dev.weir.stream.Numbered;
import dev.weir.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The keyed steps of this package. Each is a handler, which writes and emits only after the user's functions have
 * returned, so a failing call leaves nothing to undo.
 */
public final class Sequences {
    private static final Folder<Long, Object> COUNT = (count, event) -> count + 1;

    private Sequences() {}

    public static KeyedStep scan(String table, Constant<?> zero, Folder<?, ?> step) {
        return generator(table, zero, step, state -> false, (state, event) -> state);
    }

    public static KeyedStep enumerate(String table) {
        return generator(
                table,
                new Constant<>(DataType.LONG, 0L),
                COUNT,
                count -> false,
                (count, event) -> new Numbered<>(count - 1, event));
    }

    public static KeyedStep limit(String table, long limit) {
        if (limit < 0) {
            throw new PipelineException("Its limit must be at least 0, not " + limit + ".");
        }
        return generator(
                table, new Constant<>(DataType.LONG, 0L), COUNT, count -> count >= limit, (count, event) -> event);
    }

    /** Passes on each key's first event, and stores it. */
    public static KeyedStep first(String table, DataType<?> type) {
        return passFirst(table, type, event -> event, null);
    }

    /** Passes on each key's first event, and stores only that there was one. */
    public static KeyedStep oncePerKey(String table, @Nullable Expiry expiry) {
        return passFirst(table, DataType.BOOLEAN, event -> true, expiry);
    }

    public static KeyedStep oncePerId(String table, Mapper<?, ?> id, DataType<?> idType, @Nullable Expiry expiry) {
        KeyEquality.of(idType);
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class, PassUnseen.TEMPLATE, tables.map(table, idType, DataType.BOOLEAN, expiry), id, out));
    }

    public static KeyedStep foldUntil(String table, Constant<?> zero, Folder<?, ?> step, Condition<?> done) {
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class,
                FoldUntil.TEMPLATE,
                tables.value(table, zero.type(), null),
                tables.value(table + "_partial", zero.type(), null),
                zero.get(),
                step,
                done,
                out));
    }

    private static <S> KeyedStep generator(
            String table, Constant<S> zero, Folder<?, ?> step, Condition<S> ended, Joiner<S, Object, Object> result) {
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class,
                Generate.TEMPLATE,
                tables.value(table, zero.type(), null),
                zero.get(),
                step,
                ended,
                result,
                out));
    }

    private static KeyedStep passFirst(
            String table, DataType<?> type, Mapper<Object, Object> row, @Nullable Expiry expiry) {
        return stepOf((context, tables, out) ->
                context.copyOf(EventHandler.class, PassFirst.TEMPLATE, tables.value(table, type, expiry), row, out));
    }

    private static KeyedStep stepOf(HandlerFactory factory) {
        return context -> {
            Attempt attempt = new Attempt(context);
            Expiries tables = new Expiries(context, context.tables(), attempt);
            EventHandler handler = factory.create(context, tables, context.output(StepContext.MAIN));
            return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, attempt, null);
        };
    }

    private interface HandlerFactory extends Serializable {
        EventHandler create(KeyedContext context, Expiries tables, Receiver out);
    }
}
