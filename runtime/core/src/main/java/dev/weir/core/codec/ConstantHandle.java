package dev.weir.core.codec;

import dev.weir.error.RecordCode;
import dev.weir.spi.ClassCopies;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Holds a method handle where the JIT takes it for a constant. Copied per handle. */
final class ConstantHandle implements Unrolled.Code {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private static final MethodHandle HANDLE =
            ClassCopies.siteOf(TEMPLATE, MethodHandle.class, MethodHandles.zero(int.class));

    ConstantHandle() {}

    @Override
    public Object toObject(Object first, Object second) {
        try {
            return (Object) HANDLE.invokeExact(first, second);
        } catch (Throwable failure) {
            throw RecordCode.unchecked(failure);
        }
    }

    @Override
    public int toInt(Object first, Object second) {
        try {
            return (int) HANDLE.invokeExact(first, second);
        } catch (Throwable failure) {
            throw RecordCode.unchecked(failure);
        }
    }
}
