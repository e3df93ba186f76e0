package dev.weir.spi;

import java.util.function.Supplier;

/** The way into a function that handles one key's window. */
public interface WindowHandler extends EventHandler {
    /** Tells the function where to ask for the window of its current call. */
    void locateBy(Supplier<?> currentWindow);

    void onExpiry(Object key) throws Exception;
}
