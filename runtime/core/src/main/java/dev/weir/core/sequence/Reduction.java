package dev.weir.core.sequence;

import dev.weir.core.keyed.ClaimedStep;
import dev.weir.core.keyed.Constant;
import dev.weir.core.operator.KeyedStep;
import dev.weir.function.Folder;
import dev.weir.function.FunctionContext;
import dev.weir.function.Lifecycle;
import dev.weir.function.Merger;
import dev.weir.type.DataType;
import java.util.Optional;

/** A reduce as a fold from the empty value, which is the form in which a test tries what was declared of it. */
public record Reduction<T>(Merger<T> merger) implements Folder<Optional<T>, T>, Lifecycle {
    public KeyedStep claimedOf(KeyedStep step, DataType<T> type, String why) {
        return new ClaimedStep<>(
                step, why, false, new Constant<>(DataType.optionalOf(type), Optional.empty()), this, null);
    }

    @Override
    public Optional<T> apply(Optional<T> soFar, T value) throws Exception {
        return Optional.of(soFar.isPresent() ? merger.apply(soFar.get(), value) : value);
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        if (merger instanceof Lifecycle function) {
            function.open(context);
        }
    }

    @Override
    public void close() throws Exception {
        if (merger instanceof Lifecycle function) {
            function.close();
        }
    }
}
