package dev.weir.core.build;

import dev.weir.core.flush.FlushStep;
import dev.weir.core.flush.Occasion;
import dev.weir.core.infer.InferredType;
import dev.weir.core.infer.Signatures;
import dev.weir.core.plan.Node;
import dev.weir.stream.FlushFunction;
import dev.weir.stream.Gathered;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a flush would read, while its pipeline is being defined.
 *
 * @param elements what {@code occasion} takes its shares from
 * @param table asked only by a flush, since it refuses what cannot be flushed
 */
record FlushSource<K, V>(PlanDraft draft, Flow elements, Occasion occasion, Supplier<Gathered.Table<K, V>> table) {
    <R> OrderedStream<R> flush(String name, FlushFunction<K, V, R> function) {
        FlushStep<K, V> step = new FlushStep<>(name, PlanDraft.within(name, table), occasion, function);
        int sender = draft.add(new Node.Stateless(name, elements.forward(), occasion.toGatherer(), List.of()));
        Flow shares =
                elements.through(sender, InferredType.of(step.shareType())).keyed(DataType.INT);
        int node = draft.addKeyed(name, List.of(shares), step, List.of(function));
        InferredType results =
                function.resultType().map(InferredType::of).orElseGet(() -> Signatures.parameterElement(function, 1));
        return new PlannedStream<>(
                draft,
                shares.throughKeyed(node, results)
                        .sequenced(Flow.Sequence.WHOLE)
                        .keyed(null)
                        .withSides());
    }
}
