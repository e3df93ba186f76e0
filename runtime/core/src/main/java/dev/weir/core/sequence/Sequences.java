package dev.weir.core.sequence;

import dev.weir.core.codec.KeyEquality;
import dev.weir.core.keyed.Constant;
import dev.weir.core.keyed.EachEvent;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.keyed.Publisher;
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
import dev.weir.function.Merger;
import dev.weir.spi.EventHandler;
import dev.weir.state.Expiry;
import dev.weir.state.ValueState;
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

    public static KeyedStep reduce(LiveTable table, Merger<?> merger) {
        return stepOf((context, tables, out) ->
                context.copyOf(EventHandler.class, Reduce.TEMPLATE, published(context, table), merger));
    }

    /** Passes on each key's first event, and stores it. */
    public static KeyedStep first(LiveTable table) {
        Mapper<Object, Object> itself = event -> event;
        return stepOf((context, tables, out) ->
                context.copyOf(EventHandler.class, PassFirst.TEMPLATE, published(context, table), itself, out));
    }

    /** Passes on each key's first event, and stores only that there was one. */
    public static KeyedStep oncePerKey(String table, @Nullable Expiry expiry) {
        Mapper<Object, Object> mark = event -> true;
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class, PassFirst.TEMPLATE, tables.value(table, DataType.BOOLEAN, expiry), mark, out));
    }

    public static KeyedStep oncePerId(String table, Mapper<?, ?> id, DataType<?> idType, @Nullable Expiry expiry) {
        KeyEquality.of(idType);
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class, PassUnseen.TEMPLATE, tables.map(table, idType, DataType.BOOLEAN, expiry), id, out));
    }

    public static KeyedStep foldUntil(LiveTable table, Constant<?> zero, Folder<?, ?> step, Condition<?> done) {
        return stepOf((context, tables, out) -> context.copyOf(
                EventHandler.class,
                FoldUntil.TEMPLATE,
                published(context, table),
                tables.value(table.name() + "_partial", zero.type(), null),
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

    private static ValueState<Object> published(KeyedContext context, LiveTable table) {
        return new Publisher(context, table).publish(context.tables().value(table.name(), table.type()));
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
