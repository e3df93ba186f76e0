package dev.weir.core.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/**
 * Finds the handles of methods that are known to exist.
 *
 * @param lookup the caller's own, which decides what is within reach
 */
public record Handles(MethodHandles.Lookup lookup) {
    public MethodHandle of(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return lookup.unreflect(owner.getDeclaredMethod(name, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner + "." + name, e);
        }
    }
}
