package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.keyed.Constant;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.sequence.Sequences;
import dev.weir.function.Folder;
import dev.weir.function.Mapper;
import dev.weir.state.Expiry;
import dev.weir.stream.EventStream;
import dev.weir.stream.Numbered;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans the steps that pass on a key's values by what came before them. */
final class SequenceSteps {
    private SequenceSteps() {}

    static <K, A> PlannedStream<K, A> scan(
            PlannedStream<K, ?> stream, String name, DataType<A> type, A zero, Folder<A, ?> step) {
        return add(stream, name, () -> Sequences.scan(name, new Constant<>(type, zero), step), () -> type, step);
    }

    static <K, T> PlannedStream<K, Numbered<T>> enumerate(PlannedStream<K, T> stream, String name) {
        return add(
                stream,
                name,
                () -> Sequences.enumerate(name),
                () -> DataType.generic(Numbered.class, stream.flow.elementType()));
    }

    static <K, T> PlannedStream<K, T> limit(PlannedStream<K, T> stream, String name, long limit) {
        return sift(stream, name, () -> Sequences.limit(name, limit));
    }

    static <K, T> PlannedStream<K, T> distinct(PlannedStream<K, T> stream, String name, @Nullable Expiry expiry) {
        return sift(stream, name, () -> Sequences.oncePerId(name, value -> value, stream.flow.elementType(), expiry));
    }

    /** The values are dropped ahead of the exchange, so their type need not be known. */
    static <K> EventStream<K> keys(PlannedStream<K, ?> stream, String name) {
        PlannedStream<K, Boolean> marks = stream.map(value -> true).as(DataType.BOOLEAN);
        return sift(marks, name, () -> Sequences.oncePerKey(name, null)).keys();
    }

    /** A stream that has no key is grouped by the id for this one step. */
    @SuppressWarnings("unchecked")
    static <K, T> PlannedStream<K, T> deduplicate(
            PlannedStream<K, T> stream, String name, Mapper<? super T, ?> id, InferredType inferred, Expiry expiry) {
        DataType<?> idType = PlanDraft.within(
                name, () -> inferred.require("The type of its id", "Give deduplicate a DataType after the id."));
        if (stream.flow.keyType() != null) {
            return sift(stream, name, () -> Sequences.oncePerId(name, id, idType, expiry), id);
        }
        PlannedStream<Object, T> byId = PlanDraft.within(name, () -> stream.keyBy(id, (DataType<Object>) idType));
        return stream.streamOf(
                sift(byId, name, () -> Sequences.oncePerKey(name, expiry)).flow.keyed(null));
    }

    /** Adds a step that passes on some of its events as they are. */
    private static <K, T> PlannedStream<K, T> sift(
            PlannedStream<K, T> stream, String name, Supplier<KeyedStep> step, Serializable... functions) {
        return add(stream, name, step, stream.flow::elementType, functions);
    }

    private static <K, R> PlannedStream<K, R> add(
            PlannedStream<K, ?> stream,
            String name,
            Supplier<KeyedStep> step,
            Supplier<DataType<?>> resultType,
            Serializable... functions) {
        int node = stream.draft.addKeyed(name, List.of(stream.flow), PlanDraft.within(name, step), List.of(functions));
        return stream.streamOf(stream.flow.throughKeyed(node, InferredType.of(PlanDraft.within(name, resultType))));
    }
}
