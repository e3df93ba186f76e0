package dev.weir.spec.compile;

import dev.weir.error.WeirException;
import java.util.List;

/**
 * A file of Java.
 *
 * @param className the full name of its one top-level class
 * @param file what stack traces call it
 */
public record Unit(String className, String file, String source, Blame blame) {
    /** Turns what the compiler says of a line into the error that the user sees. */
    public interface Blame {
        /** @param known if a name was not found or is private, those that would do; a method's ends in {@code ()} */
        WeirException of(int line, String complaint, List<String> known);
    }
}
