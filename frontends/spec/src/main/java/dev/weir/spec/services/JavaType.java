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

    /**
     * The declaration of a record that checks the ranges of its fields. It fills them first, since a check between making a
     * record and filling it has the JIT allocate what the record holds.
     */
    static String recordOf(String record, Map<String, JavaType> fields, String supertypes) {
        // A box takes one slot, and has the same schema.
        boolean boxes = fields.values().stream().mapToInt(JavaType::slots).sum() > MAX_PARAMETER_SLOTS;
        String parameters = fields.entrySet().stream()
                .map(field -> field.getValue().declared(boxes) + " " + field.getKey())
                .collect(joining(", "));
        String fills =
                fields.keySet().stream().map("this.%1$s = %1$s;"::formatted).collect(joining(" "));
        String checks = fields.entrySet().stream()
                .filter(field -> field.getValue().range != null)
                .map(field -> "%1$s.check(\"%2$s\", %2$s);".formatted(field.getValue().range, field.getKey()))
                .collect(joining(" "));
        return "public record %1$s(%2$s) %3$s { public %1$s(%2$s) { %4$s %5$s } }"
                .formatted(record, parameters, supertypes, fills, checks);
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
