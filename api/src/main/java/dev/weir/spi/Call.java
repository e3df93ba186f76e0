package dev.weir.spi;

/** A call into user code on behalf of the current key. */
@FunctionalInterface
public interface Call {
    void run() throws Exception;
}
