package dev.weir.flow.call;

import static java.util.Objects.requireNonNull;

import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.StateAccessor;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out one object for the length of a call, and afterwards stores it if it has changed. */
final class LiveAccessor<T> implements StateAccessor<T> {
    private static final Set<Class<?>> IMMUTABLE =
            Set.of(Long.class, Integer.class, Double.class, Boolean.class, String.class);

    private final InternalStateDescriptor<T> descriptor;
    private final Form<T> form;
    private final Cell cell;

    /** Whether a value can be changed in place, and so must be watched. */
    private final boolean mutable;

    private boolean touched;
    private boolean written;
    private @Nullable T value;

    /** The stored form of {@code value} when it was handed out. */
    private @Nullable Object baseline;

    /** Whether {@code value} is a default, which counts as absent until it is changed. */
    private boolean defaulted;

    LiveAccessor(InternalStateDescriptor<T> descriptor, Form<T> form, Cell cell) {
        this.descriptor = descriptor;
        this.form = form;
        this.cell = cell;
        this.mutable = !IMMUTABLE.contains(descriptor.getStateClass());
    }

    @Override
    public @Nullable T get() {
        if (!touched) {
            touched = true;
            baseline = cell.get();
            value = baseline == null ? null : form.load(baseline);
        }
        if (defaulted && isChanged()) {
            write(value); // so that it need not be compared again
        }
        return defaulted ? null : value;
    }

    @Override
    public T getOrDefault(T fallback) {
        T present = get();
        return present != null ? present : adopt(fallback);
    }

    @Override
    public T getOrDefault() {
        T present = get();
        return present != null ? present : defaulted && value != null ? value : adopt(descriptor.newDefault());
    }

    @SuppressWarnings("NullAway") // a caller may well pass null as the fallback
    private T adopt(@Nullable T fallback) {
        if (!mutable) {
            return fallback;
        }
        Object stored = fallback == null ? null : form.store(fallback);
        if (defaulted && Objects.deepEquals(stored, baseline)) {
            return value; // whoever got it earlier may yet change it
        }
        baseline = stored;
        defaulted = fallback != null;
        value = fallback;
        return fallback;
    }

    @Override
    public void set(T newValue) {
        write(present(newValue));
    }

    static <T> T present(T value) {
        return requireNonNull(value, "A state cannot be set to null. Call clear().");
    }

    @Override
    public void clear() {
        write(null);
    }

    private void write(@Nullable T newValue) {
        touched = true;
        written = true;
        defaulted = false;
        value = newValue;
    }

    private boolean isChanged() {
        return value != null && !Objects.deepEquals(form.store(value), baseline);
    }

    /** Stores what the call has left, and gets ready for the next. */
    void settle() {
        if (written || (touched && mutable)) {
            Object stored = value == null ? null : form.store(value);
            if (defaulted && Objects.deepEquals(stored, baseline)) {
                stored = null;
                baseline = null;
            }
            if (written || !Objects.deepEquals(stored, baseline)) {
                cell.set(stored);
            }
        }
        forget();
    }

    void forget() {
        touched = false;
        written = false;
        defaulted = false;
        value = null;
        baseline = null;
    }

    @Override
    public Class<T> getStateClass() {
        return descriptor.getStateClass();
    }

    @Override
    public StateAccessor<T> readOnly() {
        return new ReadOnly<>(descriptor.getName(), getStateClass(), this::copy, descriptor::newDefault);
    }

    private @Nullable T copy() {
        T present = get();
        return present == null ? null : form.load(form.store(present));
    }
}
