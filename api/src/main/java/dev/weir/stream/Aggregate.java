package dev.weir.stream;

import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.function.Folder;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.function.Merger;
import dev.weir.function.Ordering;
import dev.weir.state.Accumulation;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A way to accumulate values whose result does not depend on their order, and which is therefore safe on any keyed
 * stream.
 *
 * @param <T> the values
 * @param <A> the accumulator, which is what the state holds
 */
public sealed class Aggregate<T, A> implements Accumulation<T, A> {
    private static final String WHY_COMMUTATIVE =
            "Aggregate.commutative needs a reason why the order of values cannot matter.";
    private static final String WHY_IDEMPOTENT =
            "Aggregate.idempotent needs a reason why neither the order of values nor their repetition can matter.";

    /** @param why null for a built-in */
    private record Traits(@Nullable String why, @Nullable String column, List<Serializable> functions) {
        static Traits builtIn(Serializable function) {
            return new Traits(null, null, List.of(function));
        }
    }

    private final Traits traits;
    private final A zero;
    private final Folder<A, ? super T> step;
    private final @Nullable Merger<A> merger;
    private final @Nullable Function<Supplier<DataType<?>>, DataType<?>> typeFromValues;

    private Aggregate(
            Traits traits,
            A zero,
            Folder<A, ? super T> step,
            @Nullable Merger<A> merger,
            @Nullable Function<Supplier<DataType<?>>, DataType<?>> typeFromValues) {
        this.traits = traits;
        this.zero = zero;
        this.step = step;
        this.merger = merger;
        this.typeFromValues = typeFromValues;
    }

    /** @param why the reason that the order of values cannot matter */
    public static <T, A> Aggregate<T, A> commutative(String why, A zero, Folder<A, T> step) {
        return new Aggregate<>(declared(why, WHY_COMMUTATIVE, step), zero, step, null, null);
    }

    /** @param merger combines two accumulators as if one had seen the values of both */
    public static <T, A> Aggregate<T, A> commutative(String why, A zero, Folder<A, T> step, Merger<A> merger) {
        return new Aggregate<>(declared(why, WHY_COMMUTATIVE, step, merger), zero, step, merger, null);
    }

    /**
     * A commutative aggregate to which a value that it has already seen makes no difference, such as a union of sets.
     *
     * @param why the reason that neither order nor repetition can matter
     */
    public static <T, A> Idempotent<T, A> idempotent(String why, A zero, Folder<A, T> step) {
        return new Idempotent<>(declared(why, WHY_IDEMPOTENT, step), zero, step, null, null);
    }

    /** @param merger combines two accumulators as if one had seen the values of both */
    public static <T, A> Idempotent<T, A> idempotent(String why, A zero, Folder<A, T> step, Merger<A> merger) {
        return new Idempotent<>(declared(why, WHY_IDEMPOTENT, step, merger), zero, step, merger, null);
    }

    public static <T> Aggregate<T, Long> count() {
        Traits traits = new Traits(null, "count", List.of());
        return new Aggregate<>(traits, 0L, (count, value) -> count + 1, Long::sum, values -> DataType.LONG);
    }

    /** A sum that fails, rather than wrap, when it leaves the range of a long. */
    public static <T> Aggregate<T, Long> sum(LongMapper<? super T> amount) {
        return builtIn(
                amount, DataType.LONG, 0L, (sum, value) -> addExact(sum, amount.apply(value)), Aggregate::addExact);
    }

    /** An exact sum. */
    public static <T> Aggregate<T, BigDecimal> sumDecimals(Mapper<? super T, BigDecimal> amount) {
        return builtIn(
                amount,
                DataType.DECIMAL,
                BigDecimal.ZERO,
                (sum, value) -> sum.add(amount.apply(value)),
                BigDecimal::add);
    }

    /** A floating-point sum, whose last digits may depend on the order. It fails rather than become infinite or NaN. */
    public static <T> Aggregate<T, Double> sumDoubles(Mapper<? super T, ? extends Number> amount) {
        return builtIn(
                amount,
                DataType.DOUBLE,
                0.0,
                (sum, value) -> addFinite(sum, amount.apply(value).doubleValue()),
                Aggregate::addFinite);
    }

    /** An average, summed as {@link #sumDoubles} does. */
    public static <T> Aggregate<T, Mean> mean(Mapper<? super T, ? extends Number> amount) {
        return builtIn(
                amount,
                DataType.of(Mean.class),
                new Mean(0, 0),
                (mean, value) ->
                        new Mean(addFinite(mean.sum(), amount.apply(value).doubleValue()), mean.count() + 1),
                (a, b) -> new Mean(addFinite(a.sum(), b.sum()), a.count() + b.count()));
    }

    public static <T> Idempotent<T, Long> min(LongMapper<? super T> number) {
        return extreme(number, Long.MAX_VALUE, (min, value) -> Math.min(min, number.apply(value)), Math::min);
    }

    public static <T> Idempotent<T, Long> max(LongMapper<? super T> number) {
        return extreme(number, Long.MIN_VALUE, (max, value) -> Math.max(max, number.apply(value)), Math::max);
    }

    /**
     * The {@code limit} values that come first in {@code order}, in that order. Let the order break every tie: among
     * values that it calls equal, those that arrived first stay.
     */
    public static <T> Aggregate<T, List<T>> top(int limit, Ordering<? super T> order) {
        if (limit < 1) {
            throw new PipelineException("Aggregate.top needs a limit of at least 1, not " + limit + ".");
        }
        return new Aggregate<>(
                Traits.builtIn(order),
                List.of(),
                (top, value) -> inserted(top, value, limit, order),
                (a, b) -> firstOf(a, b, limit, order),
                values -> DataType.listOf(values.get()));
    }

    /** States the accumulator's type, where the step's signature does not. */
    public Aggregate<T, A> as(DataType<A> type) {
        return new Aggregate<>(traits, zero, step, merger, values -> type);
    }

    /** The reason that the user gave; empty for a built-in. */
    public Optional<String> reason() {
        return Optional.ofNullable(traits.why());
    }

    /** The name of the accumulator's column in a table, if it has one of its own. */
    public Optional<String> column() {
        return Optional.ofNullable(traits.column());
    }

    @Override
    public List<Serializable> functions() {
        return traits.functions();
    }

    @Override
    public A zero() {
        return zero;
    }

    @Override
    public A add(A accumulator, T value) throws Exception {
        return step.apply(accumulator, value);
    }

    @Override
    public Folder<A, ? super T> step() {
        return step;
    }

    public Optional<Merger<A>> merger() {
        return Optional.ofNullable(merger);
    }

    @Override
    public Optional<DataType<?>> type(Supplier<DataType<?>> valueType) {
        return typeFromValues == null ? Optional.empty() : Optional.of(typeFromValues.apply(valueType));
    }

    private static <T, A> Aggregate<T, A> builtIn(
            Serializable function, DataType<A> type, A zero, Folder<A, T> step, Merger<A> merger) {
        return new Aggregate<>(Traits.builtIn(function), zero, step, merger, values -> type);
    }

    private static <T> Idempotent<T, Long> extreme(
            Serializable function, long zero, Folder<Long, T> step, Merger<Long> merger) {
        return new Idempotent<>(Traits.builtIn(function), zero, step, merger, values -> DataType.LONG);
    }

    private static Traits declared(String why, String refusal, Serializable... functions) {
        if (why.isBlank()) {
            throw new PipelineException(refusal);
        }
        return new Traits(why, null, List.of(functions));
    }

    private static long addExact(long a, long b) {
        try {
            return Math.addExact(a, b);
        } catch (ArithmeticException overflow) {
            throw new WeirException(
                    "The sum of " + a + " and " + b + " overflows a long. Aggregate.sumDecimals has no limit.");
        }
    }

    private static double addFinite(double a, double b) {
        double sum = a + b;
        if (!Double.isFinite(sum)) {
            throw new WeirException("The sum of " + a + " and " + b + " overflows a double, or is not a number.");
        }
        return sum;
    }

    /** Returns the same list if the value does not make it. */
    @SuppressWarnings("unchecked")
    private static <T> List<T> inserted(List<T> top, T value, int limit, Ordering<? super T> order) {
        int place = top.size();
        while (place > 0 && order.compare(value, top.get(place - 1)) < 0) {
            place--;
        }
        if (place == limit) {
            return top;
        }
        Object[] longer = new Object[Math.min(limit, top.size() + 1)];
        for (int index = 0; index < longer.length; index++) {
            longer[index] = index == place ? value : top.get(index < place ? index : index - 1);
        }
        return (List<T>) List.of(longer);
    }

    private static <T> List<T> firstOf(List<T> a, List<T> b, int limit, Ordering<? super T> order) {
        List<T> both = new ArrayList<>(a);
        both.addAll(b);
        both.sort(order);
        return List.copyOf(both.subList(0, Math.min(limit, both.size())));
    }

    /** An aggregate that a repeated value does not change, and which is therefore safe on a {@link RetriedKeyedStream}. */
    public static final class Idempotent<T, A> extends Aggregate<T, A> {
        private Idempotent(
                Traits traits,
                A zero,
                Folder<A, ? super T> step,
                @Nullable Merger<A> merger,
                @Nullable Function<Supplier<DataType<?>>, DataType<?>> typeFromValues) {
            super(traits, zero, step, merger, typeFromValues);
        }

        @Override
        public Idempotent<T, A> as(DataType<A> type) {
            return new Idempotent<>(super.traits, zero(), step(), super.merger, values -> type);
        }
    }
}
