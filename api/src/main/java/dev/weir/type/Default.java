package dev.weir.type;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The value of a record's field in state that was stored before the field was added. It has no other effect. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Default {
    /**
     * A number, {@code true} or {@code false}, text, an enum constant's name, a UUID, a time in ISO 8601, bytes in
     * hexadecimal, {@code []} for an empty list or set, or {@code {}} for an empty map.
     */
    String value();
}
