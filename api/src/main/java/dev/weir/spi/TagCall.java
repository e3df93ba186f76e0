package dev.weir.spi;

/** A call into user code for one timer of a family, on behalf of the current key. */
@FunctionalInterface
public interface TagCall<T> {
    void run(T tag) throws Exception;
}
