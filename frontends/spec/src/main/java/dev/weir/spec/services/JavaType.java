package dev.weir.spec.services;

import static java.util.stream.Collectors.joining;

import dev.weir.spec.block.Unsigned;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A spec's type in Java source.
 *
 * @param zero an expression for what an absent row holds
 * @param range what the numbers in it must keep to, or null
 */
record JavaType(
        String name, String boxed, String zero, @Nullable Unsigned range) {
    /** What Java's 255 leave for the parameters of a constructor that is called through a method handle. */
    static final int MAX_PARAMETER_SLOTS = 253;

    static JavaType primitive(String name, String box, @Nullable Unsigned range) {
        return new JavaType(name, "java.lang." + box, name.equals("boolean") ? "false" : "(" + name + ") 0", range);
    }

    static JavaType reference(String name, String zero) {
        return new JavaType(name, name, zero, null);
    }

    /** The declaration of a record that checks the ranges of its fields. */
    static String recordOf(String record, Map<String, JavaType> fields, String supertypes) {
        return "%s %s { public %s { %s } }".formatted(headOf(record, fields), supertypes, record, checksOf(fields));
    }

    /** A record's declaration up to its supertypes. */
    static String headOf(String record, Map<String, JavaType> fields) {
        // A box takes one slot, and has the same schema.
        boolean boxes = fields.values().stream().mapToInt(JavaType::slots).sum() > MAX_PARAMETER_SLOTS;
        return fields.entrySet().stream()
                .map(field -> field.getValue().declared(boxes) + " " + field.getKey())
                .collect(joining(", ", "public record " + record + "(", ")"));
    }

    /** Statements that check the ranges of variables with these names. */
    static String checksOf(Map<String, JavaType> fields) {
        return fields.entrySet().stream()
                .filter(field -> field.getValue().range != null)
                .map(field -> "%1$s.check(\"%2$s\", %2$s);".formatted(field.getValue().range, field.getKey()))
                .collect(joining(" "));
    }

    static String zeroOf(String record, Map<String, JavaType> fields) {
        return fields.values().stream().map(JavaType::zero).collect(joining(", ", "new " + record + "(", ")"));
    }

    JavaType inList() {
        return wrapped("java.util.List", "of()");
    }

    JavaType inOptional() {
        return wrapped("java.util.Optional", "empty()");
    }

    private int slots() {
        return name.equals("long") || name.equals("double") ? 2 : 1;
    }

    private String declared(boolean inOneSlot) {
        return inOneSlot && slots() > 1 ? boxed : name;
    }

    private JavaType wrapped(String container, String empty) {
        String type = container + "<" + boxed + ">";
        return new JavaType(type, type, container + "." + empty, range);
    }
}
