package dev.weir.spec.services;

import dev.weir.spec.block.Unsigned;
import dev.weir.spec.compile.Compiled;
import dev.weir.spec.compile.Unit;
import dev.weir.spec.read.Value;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The Java of one spec. Each class is laid out so that its lines are those of the spec that it comes from, and has the
 * spec as its source file. So the compiler's errors and stack traces point into the spec.
 */
final class Code {
    private static final String PACKAGE = "spec";
    private static final String TYPES = "Types$";

    private final Value root;
    private final Map<String, Unit> units = new LinkedHashMap<>();
    private final List<String> reflected = new ArrayList<>();

    Code(Value root) {
        this.root = root;
    }

    static String qualified(String className) {
        return PACKAGE + "." + className;
    }

    static Class<?> load(String className, Compiled compiled) {
        return compiled.get(qualified(className));
    }

    /** The compiler's words, without the names that the user did not write. */
    static String tidy(String complaint) {
        return complaint
                .replaceAll("\\R\\s*location: class spec\\.Run\\$.*", "")
                .replaceAll("\\b(spec|java\\.\\w+)\\.(?=[A-Z])", "")
                .replaceAll("\\R\\s*", "; ")
                .replaceAll(" +", " ");
    }

    /** Adds a class that stands for one line of the spec. */
    void generate(String className, Value origin, String declaration) {
        add(
                className,
                origin,
                origin.line(),
                "import static dev.weir.spec.block.Unsigned.*; " + declaration.replace('\n', ' '),
                (line, complaint, known) ->
                        origin.error("This cannot be written in Java: " + tidy(complaint) + ". Choose another name."));
    }

    void add(String className, Value origin, int firstLine, String source, Unit.Blame blame) {
        Unit unit = new Unit(
                qualified(className),
                origin.file(),
                "\n".repeat(firstLine - 1) + "package " + PACKAGE + "; " + source,
                blame);
        if (units.putIfAbsent(className, unit) != null) {
            throw origin.error("This would be the Java class " + className
                    + ", as something else already is. Rename one of them.");
        }
    }

    /** A name that no other class has. */
    String nextBlockName() {
        return "Run$" + units.size();
    }

    /** Has a type written where reflection will find it with its arguments. */
    Reflected reflect(JavaType type) {
        reflected.add(type.boxed());
        return new Reflected("type" + (reflected.size() - 1), type.range());
    }

    List<Unit> units() {
        StringBuilder fields = new StringBuilder();
        for (int i = 0; i < reflected.size(); i++) {
            fields.append("public ")
                    .append(reflected.get(i))
                    .append(" type")
                    .append(i)
                    .append("; ");
        }
        generate(TYPES, root, "public final class " + TYPES + " { " + fields + "}");
        return List.copyOf(units.values());
    }

    /** A type that can be had once the code is compiled. */
    record Reflected(String field, @Nullable Unsigned range) {
        Type in(Compiled compiled) {
            try {
                return load(TYPES, compiled).getField(field).getGenericType();
            } catch (NoSuchFieldException e) {
                throw new LinkageError(field + " was not generated.", e);
            }
        }
    }
}
