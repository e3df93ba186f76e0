package dev.weir.core.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.UndeclaredThrowableException;

/**
 * Runs the rare path of a hot method without letting the JIT inline it. That would make the hot method too large to be
 * inlined in its turn. The JIT cannot see through a method handle that is not a constant.
 */
public final class OutOfLine {
    private static final MethodHandle RUN = new Handles(MethodHandles.lookup()).of(Runnable.class, "run");

    private final MethodHandle path;

    public OutOfLine(Runnable path) {
        this.path = RUN.bindTo(path);
    }

    public void run() {
        try {
            path.invokeExact();
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new UndeclaredThrowableException(checked);
        }
    }
}
