package dev.weir.core.build;

import dev.weir.core.infer.Signatures;
import dev.weir.core.join.IntervalJoinStep;
import dev.weir.core.join.JoinSpec;
import dev.weir.core.join.WindowJoinStep;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Time;
import dev.weir.error.PipelineException;
import dev.weir.function.Joiner;
import dev.weir.stream.Join;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.Partners;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A join while its pipeline is being defined. */
final class PlannedJoin<K, L, R> implements Join<K, L, R> {
    private final PlanDraft draft;
    private final String name;
    private final Flow left;
    private final Flow right;

    PlannedJoin(PlanDraft draft, String name, Flow left, Flow right) {
        this.draft = draft;
        this.name = name;
        this.left = left;
        this.right = right;
    }

    @Override
    public Partners<K, L, R> between(Duration from, Duration to) {
        return new Paired(spec -> new IntervalJoinStep(
                spec, Time.signedMillisOf(from, "the lower bound"), Time.signedMillisOf(to, "the upper bound")));
    }

    @Override
    public Partners<K, L, R> window(Windows windows) {
        return new Paired(spec -> WindowJoinStep.of(spec, windows));
    }

    private final class Paired implements Partners<K, L, R> {
        private final Function<JoinSpec, KeyedStep> pairing;

        Paired(Function<JoinSpec, KeyedStep> pairing) {
            this.pairing = pairing;
        }

        @Override
        public <O> KeyedStream<K, O> inner(Joiner<? super L, ? super R, ? extends O> joiner) {
            return add(false, false, joiner);
        }

        @Override
        public <O> KeyedStream<K, O> leftOuter(Joiner<? super L, ? super Optional<R>, ? extends O> joiner) {
            return add(true, false, joiner);
        }

        @Override
        public <O> KeyedStream<K, O> rightOuter(Joiner<? super Optional<L>, ? super R, ? extends O> joiner) {
            return add(false, true, joiner);
        }

        @Override
        public <O> KeyedStream<K, O> fullOuter(Joiner<? super Optional<L>, ? super Optional<R>, ? extends O> joiner) {
            return add(true, true, joiner);
        }

        private <O> KeyedStream<K, O> add(boolean keepsLeft, boolean keepsRight, Joiner<?, ?, ?> joiner) {
            KeyedStep step = PlanDraft.within(name, () -> {
                if (left.timed() != right.timed()) {
                    throw new PipelineException("Only one of its streams has timestamps. Call withTimestamps on both.");
                }
                return pairing.apply(
                        new JoinSpec(name, left.elementType(), right.elementType(), keepsLeft, keepsRight, joiner));
            });
            int node = draft.addKeyed(name, List.of(left, right), step, List.of(joiner));
            return new PlannedStream<>(draft, left.throughKeyed(node, Signatures.result(joiner)));
        }
    }
}
