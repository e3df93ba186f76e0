package dev.weir.core.async;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.function.Mapper;
import dev.weir.stream.AsyncOptions;
import dev.weir.stream.Entry;
import dev.weir.type.DataType;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The keyed step behind {@code mapAsync}.
 *
 * @param elementType the type of what it is sent: the values, or entries if the stream has a key
 * @param keyType the stream's own key, which results get back; null if it has none
 * @param ordered whether results keep their order, within each key if there is one
 */
public record AsyncStep(
        String name,
        Mapper<Object, ? extends CompletionStage<?>> function,
        AsyncOptions options,
        DataType<?> elementType,
        @Nullable DataType<?> keyType,
        boolean ordered)
        implements KeyedStep {

    @Override
    public boolean defersResults() {
        return true;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        return new AsyncOperator(this, context);
    }

    @Nullable
    Object keyOf(Object element) {
        return keyType == null ? null : ((Entry<?, ?>) element).key();
    }

    Object elementOf(@Nullable Object key, Object value) {
        return key == null ? value : new Entry<>(key, value);
    }

    Object valueOf(Object element) {
        return keyType == null ? element : ((Entry<?, ?>) element).value();
    }
}
