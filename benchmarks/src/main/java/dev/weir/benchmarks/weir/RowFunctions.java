package dev.weir.benchmarks.weir;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.function.BatchFunction;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.Message;
import dev.weir.flow.row.MessageBuilder;
import dev.weir.flow.row.Payload;
import dev.weir.flow.row.Timer;
import dev.weir.flow.row.Visit;
import dev.weir.flow.state.ExternalStateAccessor;
import dev.weir.flow.state.ExternalStateDescriptor;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.ReadOnlyExternalStateDescriptor;
import dev.weir.flow.state.StateAccessor;
import dev.weir.flow.state.StateDescriptors;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** The functions of {@link RowCorners}. {@code corners.py} has the same in Python. */
final class RowFunctions {
    private static final long TIMER_SECONDS = 40;
    private static final int RECENT = 5;
    private static final InternalStateDescriptor<Long> COUNT = StateDescriptors.yson("count", Long.class);
    private static final ExternalStateDescriptor TABLE = StateDescriptors.external("/counts");
    private static final ReadOnlyExternalStateDescriptor JOINED = StateDescriptors.externalReadOnly("/counts");

    record Event(long key, long time, long count) {}

    record TextEvent(String key, long time, long count) {}

    record Columns(long count, long last) {}

    record Seen(String stream, long time) {}

    /** It is changed in place. */
    static final class Nested {
        long count;
        final ArrayDeque<Seen> recent = new ArrayDeque<>();

        Nested with(ExtendedMessage message) {
            recent.add(new Seen(message.getStreamId(), message.getEventTimestamp()));
            if (++count > RECENT) {
                recent.remove();
            }
            return this;
        }
    }

    private RowFunctions() {}

    static ProcessFunction of(String id) {
        return switch (id) {
            case "value" -> counter(id);
            case "columns" ->
                new Counter<>(
                        id,
                        StateDescriptors.yson("count", Columns.class),
                        () -> new Columns(0, 0),
                        (before, message) -> new Columns(before.count() + 1, message.getEventTimestamp()),
                        Columns::count);
            case "nested" ->
                new Counter<>(
                        id,
                        StateDescriptors.yson("count", Nested.class),
                        Nested::new,
                        Nested::with,
                        nested -> nested.count);
            case "raw" ->
                new Counter<>(
                        id,
                        StateDescriptors.raw("count"),
                        () -> bytesOf(0),
                        (before, message) -> bytesOf(numberIn(before) + 1),
                        RowFunctions::numberIn);
            case "timers" -> new Timed(id);
            case "batch" -> new Batched(counter(id));
            case "batch_timers" -> new Batched(new Timed(id));
            case "external" ->
                relay(id, (message, ctx) -> {
                    ExternalStateAccessor row = ctx.getState(TABLE, message);
                    long count = requireNonNullElse(row.getOrDefault().get("count", Long.class), 0L);
                    row.set(row.getOrDefault().toBuilder()
                            .set("count", count + 1)
                            .finish());
                });
            case "joiner" ->
                (RowFunction) (message, out, ctx) -> emit(
                        id,
                        requireNonNull(
                                ctx.getState(JOINED, message).getOrDefault().get("count", Long.class)),
                        out,
                        ctx);
            case "mark" ->
                relay(id, (message, ctx) -> ctx.getState(COUNT, message).set(1L));
            case "peek" ->
                (RowFunction) (message, out, ctx) ->
                        emit(id, ctx.getState(COUNT, message).getOrDefault(1L), out, ctx);
            case "loop" ->
                (RowFunction) (message, out, ctx) -> out.addMessage(
                        new Message(message.getStreamId().equals(FlowJob.READER) ? "asked" : id, message.getPayload()));
            case "copy" ->
                (RowFunction) (message, out, ctx) -> {
                    MessageBuilder copy = ctx.createMessageBuilder(id);
                    message.<Payload>getPayload()
                            .getSchema()
                            .getColumns()
                            .forEach(column -> copy.set(column.name(), message.get(column.name(), Object.class)));
                    out.addMessage(copy.finish());
                };
            default -> relay(id, (message, ctx) -> {});
        };
    }

    private static RowFunction counter(String id) {
        return new Counter<>(id, COUNT, () -> 0L, (count, message) -> count + 1, count -> count);
    }

    private static RowFunction relay(String id, BiConsumer<ExtendedMessage, RuntimeContext> first) {
        return (message, out, ctx) -> {
            first.accept(message, ctx);
            out.addMessage(new Message(id, message.getPayload()));
        };
    }

    private static void emit(String id, long count, OutputCollector out, RuntimeContext ctx) {
        out.addMessage(ctx.createMessageBuilder(id).set("count", count).finish());
    }

    private static byte[] bytesOf(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }

    private static long numberIn(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getLong();
    }

    private record Counter<T>(
            String id,
            InternalStateDescriptor<T> state,
            Supplier<T> zero,
            BiFunction<T, ExtendedMessage, T> step,
            ToLongFunction<T> count)
            implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector out, RuntimeContext ctx) {
            StateAccessor<T> value = ctx.getState(state, message);
            value.set(step.apply(value.getOrDefault(zero.get()), message));
        }

        @Override
        public void onVisit(Visit visit, OutputCollector out, RuntimeContext ctx) {
            emit(id, count.applyAsLong(requireNonNull(ctx.getState(state, visit).get())), out, ctx);
        }
    }

    private record Timed(String id) implements RowFunction {
        @Override
        public void onMessage(ExtendedMessage message, OutputCollector out, RuntimeContext ctx) {
            out.addTimer(message.getEventTimestamp() + TIMER_SECONDS);
        }

        @Override
        public void onTimer(Timer timer, OutputCollector out, RuntimeContext ctx) {
            emit(id, 1, out, ctx);
        }
    }

    private record Batched(RowFunction rows) implements BatchFunction {
        @Override
        public void onMessages(List<ExtendedMessage> messages, OutputCollector out, RuntimeContext ctx) {
            messages.forEach(message -> rows.onMessage(message, out.setParentIds(message.getMessageId()), ctx));
        }

        @Override
        public void onTimers(List<Timer> timers, OutputCollector out, RuntimeContext ctx) {
            timers.forEach(timer -> rows.onTimer(timer, out, ctx));
        }

        @Override
        public void onVisits(List<Visit> visits, OutputCollector out, RuntimeContext ctx) {
            visits.forEach(visit -> rows.onVisit(visit, out, ctx));
        }
    }
}
