package dev.weir.testkit.script;

import dev.weir.core.codec.Freezer;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what a test supplies against the pipeline's types and names. */
final class Fit {
    private Fit() {}

    /**
     * Returns the value in a form that the test can no longer change.
     *
     * @param what begins a sentence, such as "Source 'clicks'"
     */
    @SuppressWarnings("unchecked")
    static Object checked(@Nullable Object value, DataType<?> type, String what) {
        if (value != null && !type.javaClass().isInstance(value)) {
            throw new WeirException(what + " takes " + type.javaClass().getSimpleName() + ", but was given the "
                    + value.getClass().getSimpleName() + " " + value + ".");
        }
        try {
            return Freezer.of((DataType<Object>) type).freeze(present(value, what));
        } catch (WeirException | ClassCastException misfit) {
            throw new WeirException(what + " cannot take " + value + ": " + misfit.getMessage(), misfit);
        }
    }

    static Object present(@Nullable Object value, String what) {
        if (value == null) {
            throw new WeirException(what + " was given null, which it cannot hold.");
        }
        return value;
    }

    static <T> T named(Map<String, T> known, String name, String kind) {
        T found = known.get(name);
        if (found == null) {
            throw new WeirException("The pipeline has no " + kind + " '" + name + "'. It has "
                    + (known.isEmpty() ? "none" : String.join(", ", known.keySet())) + ".");
        }
        return found;
    }
}
