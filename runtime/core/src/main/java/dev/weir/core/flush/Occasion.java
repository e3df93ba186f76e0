package dev.weir.core.flush;

import static java.util.Objects.requireNonNull;

import dev.weir.core.keyed.RoundValue;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StatelessStep;
import dev.weir.core.operator.StepContext;
import dev.weir.window.Timing;
import dev.weir.window.WindowResult;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What brings a flush about. That decides which elements belong to one, and how it is known to be complete. */
public sealed interface Occasion extends Serializable {
    /** An element's part in a flush, or null if it has none. */
    @Nullable
    Share<Object, Object> shareOf(Object key, Object element);

    /** The step that sends each share to the one key that gathers them. */
    default StatelessStep toGatherer() {
        return context -> {
            Receiver next = context.output(StepContext.MAIN);
            return new Receiver() {
                @Override
                public void accept(@Nullable Object key, Object element) {
                    Share<?, ?> share = shareOf(requireNonNull(key), element);
                    if (share != null) {
                        next.accept(0, share);
                    }
                }

                @Override
                public boolean usesKey() {
                    return true;
                }
            };
        };
    }

    record WindowCloses() implements Occasion {
        @Override
        public @Nullable Share<Object, Object> shareOf(Object key, Object element) {
            WindowResult<?> result = (WindowResult<?>) element;
            return result.timing() == Timing.ON_TIME
                    ? new Share<>(result.start().toEpochMilli(), result.end().toEpochMilli(), key, result.value())
                    : null;
        }
    }

    record Round(long periodMillis) implements Occasion {
        @Override
        public Share<Object, Object> shareOf(Object key, Object element) {
            RoundValue shown = (RoundValue) element;
            return new Share<>(shown.round() - periodMillis, shown.round(), key, shown.value());
        }
    }

    record InputEnds() implements Occasion {
        @Override
        public Share<Object, Object> shareOf(Object key, Object element) {
            return Share.ofAllTime(key, element);
        }
    }
}
