package dev.weir.core.build;

import dev.weir.connector.Sink;
import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.ReplySink;
import dev.weir.core.steps.Attempt;
import dev.weir.core.steps.Steps;
import dev.weir.error.PipelineException;
import dev.weir.function.Condition;
import dev.weir.function.Expander;
import dev.weir.function.KeyedMapper;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.SideOutput;
import dev.weir.host.Input;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.Entry;
import dev.weir.stream.EventStream;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.OrderedKeyedStream;
import dev.weir.stream.OrderedStream;
import dev.weir.stream.WatermarkPolicy;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * The stateless half of {@link PlannedStream}. One class stands behind all stream types, since the interfaces alone
 * decide which steps a user is offered.
 */
abstract class StatelessStream<K, T> implements OrderedStream<T>, OrderedKeyedStream<K, T> {
    final PlanDraft draft;
    final Flow flow;

    StatelessStream(PlanDraft draft, Flow flow) {
        this.draft = draft;
        this.flow = flow;
    }

    static Flow flowOf(EventStream<?> stream) {
        return ((StatelessStream<?, ?>) stream).flow;
    }

    final <K2, R> PlannedStream<K2, R> streamOf(Flow next) {
        return new PlannedStream<>(draft, next);
    }

    @Override
    public final <R> PlannedStream<K, R> map(Mapper<? super T, ? extends R> function) {
        return streamOf(add("map", Steps.map(function), function, Signatures.result(function)));
    }

    @Override
    public final <R> PlannedStream<K, R> mapWithKey(KeyedMapper<? super K, ? super T, ? extends R> function) {
        return streamOf(add("mapWithKey", Steps.mapWithKey(function), function, Signatures.result(function)));
    }

    @Override
    public final PlannedStream<K, T> filter(Condition<? super T> condition) {
        return streamOf(add("filter", Steps.filter(condition), condition, typeSeenBy(condition)));
    }

    @Override
    public final <R extends T> PlannedStream<K, R> ofType(Class<R> type) {
        Condition<Object> condition = type::isInstance;
        return streamOf(add("filter", Steps.filter(condition), condition, Signatures.of(type)));
    }

    @Override
    public final <R> PlannedStream<K, R> flatMap(Mapper<? super T, ? extends Iterable<? extends R>> function) {
        InferredType type = Signatures.resultElement(function);
        return streamOf(add("flatMap", Steps.flatMap(function), function, type));
    }

    @Override
    public final <R> PlannedStream<K, R> mapMulti(Expander<? super T, R> function) {
        return streamOf(add("mapMulti", Steps.mapMulti(function), function, Signatures.parameterElement(function, 1))
                .withSides());
    }

    @Override
    public abstract <R> PlannedStream<K, R> mapAsync(
            String name, Mapper<? super T, ? extends CompletionStage<? extends R>> function, AsyncOptions options);

    @Override
    public final <S> PlannedStream<K, S> side(SideOutput<S> tag) {
        if (!flow.hasSides()) {
            throw new PipelineException("Step '" + PlanDraft.nameByCaller("side") + "' asks for '" + tag.name()
                    + "' of a stream that has no side outputs. Call side on the result of mapMulti or process.");
        }
        return streamOf(flow.output(Attempt.outputOf(tag), tag.type()));
    }

    @Override
    public final PlannedStream<K, T> as(DataType<T> type) {
        return streamOf(flow.typed(InferredType.of(type)));
    }

    @Override
    public final PlannedStream<K, T> as(Class<T> type) {
        return as(DataType.of(type));
    }

    @Override
    public final PlannedStream<K, T> withTimestamps(Mapper<? super T, Instant> timestamp, Duration delay) {
        return withTimestamps(timestamp, WatermarkPolicy.delayedBy(delay));
    }

    @Override
    public final PlannedStream<K, T> withTimestamps(Mapper<? super T, Instant> timestamp, WatermarkPolicy policy) {
        LongMapper<T> millis =
                value -> Steps.present(timestamp.apply(value), "timestamp").toEpochMilli();
        return stamped(millis, timestamp, policy);
    }

    @Override
    public final PlannedStream<K, T> withTimestampMillis(LongMapper<? super T> timestamp, Duration delay) {
        return withTimestampMillis(timestamp, WatermarkPolicy.delayedBy(delay));
    }

    @Override
    public final PlannedStream<K, T> withTimestampMillis(LongMapper<? super T> timestamp, WatermarkPolicy policy) {
        return stamped(timestamp, timestamp, policy);
    }

    @Override
    public final <K2> PlannedStream<K2, T> keyBy(Mapper<? super T, ? extends K2> key) {
        return grouped(key, Signatures.result(key));
    }

    @Override
    public final <K2> PlannedStream<K2, T> keyBy(Mapper<? super T, ? extends K2> key, DataType<K2> keyType) {
        return grouped(key, InferredType.of(keyType));
    }

    @Override
    public final PlannedStream<K, T> merge(EventStream<T> other) {
        return streamOf(PlanDraft.within(PlanDraft.nameByCaller("merge"), () -> flow.mergedWith(flowOf(other)))
                .keyed(null));
    }

    @Override
    public final KeyedStream<K, T> merge(KeyedStream<K, T> other) {
        return streamOf(PlanDraft.within(PlanDraft.nameByCaller("merge"), () -> {
            flow.requireSameKey(flowOf(other));
            return flow.mergedWith(flowOf(other));
        }));
    }

    /** The key of each element. Users are offered this only where a key comes once. */
    public final EventStream<K> keys() {
        Flow keys = flowOf(mapWithKey((key, value) -> key));
        return streamOf(keys.typed(InferredType.of(flow.requireKeyType())).keyed(null));
    }

    @Override
    public final PlannedStream<K, T> values() {
        return streamOf(flow.keyed(null));
    }

    @Override
    public final PlannedStream<K, Entry<K, T>> entries() {
        KeyedMapper<K, T, Entry<K, T>> pair = Entry::new;
        InferredType type = flow.type().isResolved()
                ? InferredType.of(DataType.generic(Entry.class, flow.requireKeyType(), flow.elementType()))
                : flow.type();
        return streamOf(add("entries", Steps.mapWithKey(pair), pair, type).keyed(null));
    }

    @Override
    public final void writeTo(String name, Sink<? super T> wider) {
        @SuppressWarnings("unchecked") // a sink only takes elements
        Sink<T> sink = (Sink<T>) wider;
        draft.addNamed(PlanDraft.within(name, () -> {
            @SuppressWarnings("unchecked")
            DataType<T> type = (DataType<T>) flow.elementType();
            sink.preparer(type).close();
            return new Node.Write(name, flow.forward(), sink, type);
        }));
    }

    @Override
    public final void replyTo(Input<?, ? super T> input) {
        String name = input.name() + "_replies";
        DataType<?> type = PlanDraft.within(PlanDraft.nameByCaller("replyTo"), () -> {
            draft.lineage().checkReplies(flow.ports(), input.name());
            return input.replyType()
                    .orElseThrow(() -> new PipelineException("Input '" + input.name() + "' declares no reply type."));
        });
        draft.add(new Node.Write(name, flow.forward(), new ReplySink<>(input), type));
    }

    private Flow add(String kind, StatelessStep step, Serializable function, InferredType resultType) {
        Node node = new Node.Stateless(PlanDraft.nameOf(kind, function), flow.forward(), step, List.of(function));
        return flow.through(draft.add(node), resultType);
    }

    /** The elements' type: as known so far, or else as a function that takes them names it. */
    private InferredType typeSeenBy(Serializable function) {
        return flow.type().isResolved() ? flow.type() : flow.type().or(Signatures.parameter(function, 0));
    }

    private <K2> PlannedStream<K2, T> grouped(Mapper<? super T, ?> key, InferredType inferred) {
        DataType<?> keyType = PlanDraft.within(PlanDraft.nameOf("keyBy", key), () -> inferred.requireKey("keyBy"));
        return streamOf(
                add("keyBy", Steps.keyBy(key, keyType), key, typeSeenBy(key)).keyed(keyType));
    }

    @SuppressWarnings("unchecked")
    private PlannedStream<K, T> stamped(LongMapper<? super T> millis, Serializable function, WatermarkPolicy policy) {
        String name = PlanDraft.nameOf("withTimestamps", function);
        draft.lineage().checkFirstStamp(flow.ports(), name);
        Time.millisOf(policy.delay(), "The delay of '" + name + "'");
        if (policy.maxDrift() != null && policy.clockAdvanceAfter() != null && policy.idleTimeout() == null) {
            throw new PipelineException("Step '" + name + "' would never advance by the clock while its maximum drift"
                    + " pauses a split for a quiet one. Add withIdleTimeout to its policy.");
        }
        Node node = new Node.Stamp(name, flow.forward(), (LongMapper<Object>) millis, policy, List.of(function));
        return streamOf(flow.through(draft.add(node), typeSeenBy(function)).timed(true));
    }
}
