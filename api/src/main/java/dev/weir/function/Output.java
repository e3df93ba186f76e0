package dev.weir.function;

/**
 * Where a call puts its results. It is valid only during that call. Results travel by reference, so a value must not
 * be changed once it is emitted, and none may be null.
 */
public interface Output<T> {
    void emit(T value);

    /** Emits to the stream that {@code side(tag)} gives for this step. */
    <S> void emit(SideOutput<S> tag, S value);
}
