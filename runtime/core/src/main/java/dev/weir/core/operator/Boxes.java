package dev.weir.core.operator;

/**
 * Boxes that the JIT can remove. It drops a box made with {@code new} that does not escape. It keeps one from {@code
 * valueOf}, which may be a shared small number, for as long as any check that could fail still has it in hand.
 */
@SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"})
public final class Boxes {
    private Boxes() {}

    public static Object ofLong(long value) {
        return new Long(value);
    }

    public static Object ofInt(int value) {
        return new Integer(value);
    }

    /** Swaps a number that the caller's code has just boxed for a box that can be removed. Call it before all else. */
    public static Object renew(Object value) {
        if (value instanceof Long number) {
            return ofLong(number);
        } else if (value instanceof Integer number) {
            return ofInt(number);
        }
        return value instanceof Double number ? new Double(number) : value;
    }
}
