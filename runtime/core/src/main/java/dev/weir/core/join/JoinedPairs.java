package dev.weir.core.join;

import static java.util.Objects.requireNonNull;

import dev.weir.core.steps.Attempt;
import dev.weir.function.Joiner;
import dev.weir.function.Output;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls the user's join function. Copied per step. */
final class JoinedPairs implements Pairs {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Joiner<Object, Object, ?> joiner;
    private final boolean leftIsOptional;
    private final boolean rightIsOptional;
    private final Attempt attempt;
    private final Output<Object> out;

    @SuppressWarnings("unchecked")
    JoinedPairs(JoinSpec spec, Attempt attempt, Output<Object> out) {
        this.joiner = (Joiner<Object, Object, ?>) spec.joiner();
        this.leftIsOptional = spec.keepsRight();
        this.rightIsOptional = spec.keepsLeft();
        this.attempt = attempt;
        this.out = out;
    }

    @Override
    public void emit(@Nullable Object left, @Nullable Object right) throws Exception {
        out.emit(joiner.apply(
                leftIsOptional ? Optional.ofNullable(left) : requireNonNull(left),
                rightIsOptional ? Optional.ofNullable(right) : requireNonNull(right)));
    }

    @Override
    public void emitAlone(@Nullable Object left, @Nullable Object right) {
        try {
            emit(left, right);
        } catch (Throwable cause) {
            attempt.fail(left == null ? right : right == null ? left : List.of(left, right), cause);
        }
        attempt.end();
    }
}
