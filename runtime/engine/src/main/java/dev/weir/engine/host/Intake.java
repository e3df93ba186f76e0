package dev.weir.engine.host;

import dev.weir.core.codec.Freezer;
import dev.weir.error.WeirException;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** Checks what the application hands in, whose type javac may not have seen, and makes it safe to keep. */
final class Intake {
    private final Class<?> javaClass;
    private final Freezer<Object> freezer;
    private final String what;

    /** @param what begins a sentence, such as "A key of 'counts'" */
    @SuppressWarnings("unchecked")
    Intake(DataType<?> type, String what) {
        this.javaClass = type.javaClass();
        this.freezer = Freezer.of((DataType<Object>) type);
        this.what = what;
    }

    Object take(@Nullable Object value) {
        if (value == null || !javaClass.isInstance(value)) {
            throw new WeirException(what + " must be of type " + javaClass.getSimpleName() + ", not "
                    + (value == null ? "null" : value.getClass().getSimpleName()) + ".");
        }
        try {
            return freezer.freeze(value);
        } catch (WeirException | ClassCastException misfit) {
            throw new WeirException(what + " does not fit its type: " + misfit.getMessage(), misfit);
        }
    }
}
