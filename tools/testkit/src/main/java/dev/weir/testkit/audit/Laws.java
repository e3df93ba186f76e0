package dev.weir.testkit.audit;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.keyed.ClaimedStep;
import dev.weir.function.Folder;
import dev.weir.function.Merger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tries what was declared of an aggregate on one key's values.
 *
 * <p>All orders of a group of values agree if, for each of its subsets, it makes no difference which member comes last.
 * So a group of n takes 2^n accumulators and not n! runs, and the first subset to fail has no smaller one that does.
 */
final class Laws<T, A> {
    private static final int GROUP = 7;
    private static final int SHUFFLES = 4;
    private static final int SHOWN_VALUES = 20;

    private final String step;
    private final ClaimedStep<T, A> claim;
    private final Codec<A> codec;
    private final Freezer<A> freezer;
    private final Function<A, Datum> data;

    /**
     * Where some values lead. The accumulator is kept as bytes, so that a function that changes it spoils no other trial.
     *
     * @param result the accumulator, or the word that a function threw
     */
    @SuppressWarnings("ArrayRecordComponent") // only results are compared
    private record Trail(List<Object> values, byte @Nullable [] accumulator, Object result) {
        @Override
        public String toString() {
            return shown(values) + " gives " + result;
        }
    }

    Laws(String step, ClaimedStep<T, A> claim) {
        this.step = step;
        this.claim = claim;
        this.codec = Codec.of(claim.zero().type());
        this.freezer = Freezer.of(claim.zero().type());
        this.data = Datum.reader(claim.zero().type());
    }

    /** A key with more values than a group is tried in groups, and then whole, in a few shuffles. */
    void check(Object key, List<Object> values) {
        Trail zero = reached(List.of(), claim.zero().get());
        List<Object> order = new ArrayList<>(values);
        Random random = new Random(0);
        Trail whole = addAll(zero, values);
        for (int round = 0; round < (values.size() > GROUP ? SHUFFLES : 1); round++) {
            for (int from = 0; from < order.size(); from += GROUP) {
                checkGroup(key, zero, order.subList(from, Math.min(from + GROUP, order.size())));
            }
            Collections.shuffle(order, random);
            requireSame(key, "commutative", whole, addAll(zero, order));
        }
    }

    private void checkGroup(Object key, Trail zero, List<Object> group) {
        Trail[] bySubset = new Trail[1 << group.size()];
        bySubset[0] = zero;
        for (int subset = 1; subset < bySubset.length; subset++) {
            for (int last = group.size() - 1; last >= 0; last--) {
                if ((subset & (1 << last)) != 0) {
                    Trail trail = add(bySubset[subset ^ (1 << last)], group.get(last));
                    bySubset[subset] = Objects.requireNonNullElse(bySubset[subset], trail);
                    requireSame(key, "commutative", bySubset[subset], trail);
                    if (claim.idempotent()) {
                        requireSame(key, "idempotent", trail, add(trail, group.get(last)));
                    }
                }
            }
        }
        if (claim.merger() != null) {
            checkMerges(key, claim.merger(), bySubset);
        }
    }

    private void checkMerges(Object key, Merger<A> merger, Trail[] bySubset) {
        for (int subset = 0; subset < bySubset.length; subset++) {
            for (int left = 0; left <= subset; left++) {
                if ((left & subset) == left) {
                    checkMerge(key, merger, bySubset[left], bySubset[subset ^ left], bySubset[subset]);
                }
            }
        }
    }

    private void checkMerge(Object key, Merger<A> merger, Trail left, Trail right, Trail both) {
        if (right.accumulator() != null) {
            Trail merged = apply(merger, left, codec.decode(right.accumulator()), both.values());
            if (!merged.result().equals(both.result())) {
                throw broken(
                        key,
                        "has a merge function that disagrees with its step",
                        left + " and " + right + ", which merge to " + merged.result() + ", but " + both);
            }
        }
    }

    private Trail addAll(Trail start, List<Object> values) {
        Trail trail = start;
        for (Object value : values) {
            trail = apply(claim.fold(), trail, typed(value), values);
        }
        return trail;
    }

    private Trail add(Trail trail, Object value) {
        List<Object> values = new ArrayList<>(trail.values());
        values.add(value);
        return apply(claim.fold(), trail, typed(value), values);
    }

    private <V> Trail apply(Folder<A, V> function, Trail trail, V operand, List<Object> values) {
        try {
            if (trail.accumulator() != null) {
                return reached(values, freezer.freeze(function.apply(codec.decode(trail.accumulator()), operand)));
            }
        } catch (Exception thrown) {
            // A value that the step refuses in every order breaks no law; one that it refuses in some does.
        }
        return new Trail(values, null, "an exception");
    }

    private Trail reached(List<Object> values, A accumulator) {
        return new Trail(values, codec.encode(accumulator), data.apply(accumulator));
    }

    @SuppressWarnings("unchecked") // It was recorded at the step's input.
    private T typed(Object value) {
        return (T) value;
    }

    private void requireSame(Object key, String law, Trail one, Trail other) {
        if (!one.result().equals(other.result())) {
            throw broken(key, "is not " + law, one + ", but " + other);
        }
    }

    private AssertionError broken(Object key, String verdict, String evidence) {
        return new AssertionError("The aggregate of step '" + step + "' " + verdict + ". For the key " + key + ", "
                + evidence + ". The reason given was: \"" + claim.why() + "\".");
    }

    private static String shown(List<Object> values) {
        return values.size() <= SHOWN_VALUES
                ? values.toString()
                : values.subList(0, SHOWN_VALUES) + " and " + (values.size() - SHOWN_VALUES) + " more";
    }
}
