package dev.weir.core.build;

import dev.weir.core.infer.Signatures;
import dev.weir.core.live.LookUpStep;
import dev.weir.core.live.Probe;
import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.steps.Steps;
import dev.weir.error.PipelineException;
import dev.weir.function.Joiner;
import dev.weir.function.Mapper;
import dev.weir.stream.Entry;
import dev.weir.stream.Slice;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A slice while its pipeline is being defined, and the look-ups in it. */
record PlannedSlice<K, V>(List<Edge> edges, DataType<?> keyType, Probe probe, List<Serializable> functions)
        implements Slice<K, V> {

    @Override
    public <W, R> Slice<K, R> with(
            Slice<K, W> other, Joiner<? super Optional<V>, ? super Optional<W>, ? extends R> joiner) {
        return PlanDraft.within(
                PlanDraft.nameByCaller("with"), () -> join(false, (PlannedSlice<K, W>) other, false, joiner));
    }

    /** See {@link Probe#join}. */
    <R> PlannedSlice<K, R> join(
            boolean requiresLeft, PlannedSlice<K, ?> other, boolean requiresRight, Joiner<?, ?, ?> joiner) {
        requireKeyType(other.keyType);
        return new PlannedSlice<>(
                concat(edges, other.edges),
                keyType,
                probe.join(requiresLeft, other.probe, requiresRight, joiner),
                concat(concat(functions, other.functions), List.of(joiner)));
    }

    /** Adds a look-up by the requests' own key, and returns the answers. */
    Flow answer(PlannedStream<?, ?> requests, String name, boolean inner, Joiner<?, ?, ?> joiner) {
        Flow flow = requests.flow.typed(requests.flow.type().or(Signatures.parameter(joiner, 0)));
        return add(requests.draft, name, flow, new LookUpStep(probe, inner, false, joiner));
    }

    /** Adds a look-up by a field. The requests travel to that key's owner with their own key, which the answers keep. */
    <T> Flow answerBy(
            PlannedStream<?, T> requests,
            String name,
            Mapper<? super T, ?> field,
            boolean inner,
            Joiner<?, ?, ?> joiner) {
        Flow flow = requests.flow.typed(requests.flow.type().or(Signatures.parameter(field, 0)));
        Flow entries = StatelessStream.flowOf(requests.streamOf(flow).entries());
        Mapper<Entry<?, T>, ?> key = entry -> field.apply(entry.value());
        int rekey = requests.draft.add(
                new Node.Stateless(name, entries.forward(), Steps.keyBy(key, keyType), List.of(field)));
        Flow rekeyed = entries.through(rekey, entries.type()).keyed(keyType);
        return add(requests.draft, name, rekeyed, new LookUpStep(probe, inner, true, joiner))
                .keyed(flow.requireKeyType());
    }

    private Flow add(PlanDraft draft, String name, Flow requests, LookUpStep step) {
        PlanDraft.within(name, () -> requireKeyType(requests.requireKeyType()));
        int node = draft.addKeyed(name, List.of(requests), edges, step, concat(functions, List.of(step.joiner())));
        return requests.throughKeyed(node, Signatures.result(step.joiner()));
    }

    private DataType<?> requireKeyType(DataType<?> other) {
        if (!keyType.equals(other)) {
            throw new PipelineException("The keys differ: " + keyType + " and " + other + ".");
        }
        return keyType;
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
