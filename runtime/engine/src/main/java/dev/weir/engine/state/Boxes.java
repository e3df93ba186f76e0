package dev.weir.engine.state;

/**
 * Boxes that the JIT can remove. It drops a box made with {@code new} that does not escape, but often keeps one from
 * {@code valueOf}, which might have come from the cache of small numbers.
 */
@SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"})
final class Boxes {
    private Boxes() {}

    static Object ofLong(long value) {
        return new Long(value);
    }

    static Object ofInt(int value) {
        return new Integer(value);
    }
}
