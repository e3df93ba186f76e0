package dev.weir.type;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Stores a class, or one field of a record, with the user's own codec. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface Encoded {
    /** Stored in the schema; change it when the bytes change their meaning. */
    String name();

    /** Needs a constructor without parameters. */
    Class<? extends CustomCodec<?>> codec();
}
