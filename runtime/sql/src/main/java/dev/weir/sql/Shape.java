package dev.weir.sql;

import org.jspecify.annotations.Nullable;

/**
 * How the values of a type reach SQL. They cross in a <em>wire</em> form, made of longs, doubles, booleans, text, lists
 * and structs, from which an SQL expression rebuilds them.
 */
interface Shape {
    String wireType();

    /** Takes a value in its class-free form. */
    @Nullable
    Object toWire(Object value);

    /** The expression that makes the SQL value from an expression for its wire form. Null gives null. */
    String fromWire(String wire);

    /** Whether the SQL type depends on the values. If so, all of them go to {@link #observe} before any other use. */
    boolean adapts();

    void observe(Object value);

    default boolean isNested() {
        return false;
    }
}
