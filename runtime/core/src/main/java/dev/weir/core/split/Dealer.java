package dev.weir.core.split;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.steps.Steps;
import dev.weir.split.Restriction;
import dev.weir.split.SplittableFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts an element's work into its first pieces, and deals them out among the keys in turn. */
final class Dealer<T, R extends Restriction<R>> implements Receiver {
    /** Enough for the workers' shares of them to be about even. */
    private static final int KEYS = 1024;

    private final SplittableFunction<T, R, ?> function;
    private final StepContext context;
    private final Receiver next;
    private int nextKey;

    Dealer(SplittableFunction<T, R, ?> function, StepContext context) {
        this.function = function;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        @SuppressWarnings("unchecked")
        T element = (T) value;
        List<R> parts;
        try {
            R whole = Steps.present(function.restrictionOf(element), "restriction");
            parts = function.split(element, whole).stream()
                    .filter(part -> !part.isEmpty())
                    .toList();
        } catch (Throwable cause) {
            context.refuse(new Arrival(key, value), cause);
            return;
        }
        for (R part : parts) {
            next.accept(nextKey, new Piece<>(element, part, null));
            nextKey = (nextKey + 1) % KEYS;
        }
    }

    @Override
    public boolean usesKey() {
        return false;
    }
}
