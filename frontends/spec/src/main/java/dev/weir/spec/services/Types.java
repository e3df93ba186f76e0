package dev.weir.spec.services;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.weir.spec.block.Unsigned;
import dev.weir.spec.read.Suggestions;
import dev.weir.spec.read.Value;
import dev.weir.yson.YTreeNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns a spec's types into Java: an object into a record, and an enum into an enum or a sealed interface. */
final class Types {
    static final String KEYED_STATE = "keyed-state";
    static final String ARROW_ROW = "arrow-row";
    static final JavaType INT = JavaType.primitive("int", "Integer", null);
    static final JavaType INSTANT = JavaType.reference("java.time.Instant", "java.time.Instant.EPOCH");

    private static final Map<String, JavaType> SCALARS = Map.ofEntries(
            entry("bool", JavaType.primitive("boolean", "Boolean", null)),
            entry("u8", JavaType.primitive("int", "Integer", Unsigned.U8)),
            entry("u16", JavaType.primitive("int", "Integer", Unsigned.U16)),
            entry("u32", JavaType.primitive("long", "Long", Unsigned.U32)),
            entry("u64", JavaType.primitive("long", "Long", Unsigned.U64)),
            entry("i8", JavaType.primitive("byte", "Byte", null)),
            entry("i16", JavaType.primitive("short", "Short", null)),
            entry("i32", INT),
            entry("i64", JavaType.primitive("long", "Long", null)),
            entry("f32", JavaType.primitive("float", "Float", null)),
            entry("f64", JavaType.primitive("double", "Double", null)),
            entry("string", JavaType.reference("java.lang.String", "\"\"")),
            entry("bytes", JavaType.reference("byte[]", "new byte[0]")),
            entry("decimal", JavaType.reference("java.math.BigDecimal", "java.math.BigDecimal.ZERO")),
            entry("timestamp", INSTANT));

    /** The types that have parts, and the key that holds them. */
    private static final Map<String, String> PARTS = Map.of(
            "object",
            "properties",
            "list",
            "items",
            "enum",
            "oneOf",
            KEYED_STATE,
            "properties",
            ARROW_ROW,
            "properties");

    private static final int MAX_DEPTH = 100;

    /** A state's record has one field more. */
    private static final int MAX_PROPERTIES = JavaType.MAX_PARAMETER_SLOTS - 1;

    private final Map<String, Value> declared;
    private final Code code;
    private final Map<String, JavaType> done = new HashMap<>();
    private final Set<String> open = new HashSet<>();

    Types(Value types, Code code) {
        this.declared = types.entries();
        this.code = code;
        declared.forEach((name, definition) -> {
            if (SCALARS.containsKey(name) || PARTS.containsKey(name)) {
                throw definition.error("The type '" + name + "' is built in. Give this one another name.");
            }
            if (!isOnlyForStates(kindOf(resolve(definition)))) {
                named(name);
            }
        });
    }

    /** The definition that another one names, through any aliases. */
    Value resolve(Value definition) {
        Value current = definition;
        for (int depth = 0; declared.containsKey(kindOf(current)); depth++) {
            if (depth == MAX_DEPTH) {
                throw containsItself(definition);
            }
            current = definition(kindOf(current));
        }
        return current;
    }

    /** The name under {@code type}, once it is certain that the definition has no parts that this kind would not read. */
    static String kindOf(Value definition) {
        String kind = definition.get("type").name();
        for (String parts : List.of("properties", "items", "oneOf")) {
            if (definition.get(parts).isPresent() != parts.equals(PARTS.get(kind))) {
                throw definition
                        .get(parts)
                        .error(
                                parts.equals(PARTS.get(kind))
                                        ? "The type " + kind + " needs the key '" + parts + "'. Add it."
                                        : "The type '" + kind + "' has no '" + parts
                                                + "'. Remove the key, or correct the type.");
            }
        }
        return kind;
    }

    /** The type of a record, a field or a key. */
    JavaType of(Value definition) {
        definition.find("ttl").ifPresent(ttl -> {
            throw ttl.error("Only a state's value can have a ttl. Move it there.");
        });
        return ofValue(definition);
    }

    /** The type of a state's value, which may have a ttl. */
    JavaType ofValue(Value definition) {
        return of(definition, definition.find("type-name").map(Value::name).orElse(null));
    }

    Map<String, JavaType> fieldsOf(Value definition) {
        Map<String, JavaType> fields = new LinkedHashMap<>();
        definition
                .get("properties")
                .entries()
                .forEach((name, field) -> fields.put(Names.member(name, field), of(field)));
        if (fields.size() > MAX_PROPERTIES) {
            throw definition.error("A type can have " + MAX_PROPERTIES + " properties, but this one has "
                    + fields.size() + ". Leave out those that are not needed, or nest some in an object.");
        }
        return fields;
    }

    private JavaType of(Value definition, @Nullable String name) {
        String kind = kindOf(definition);
        JavaType type = switch (kind) {
            case "list" -> of(definition.get("items")).inList();
            case "object" -> object(className(name, definition), definition);
            case "enum" -> enumeration(className(name, definition), definition);
            default -> byName(kind, definition.get("type"));
        };
        return definition.find("optional").map(Value::bool).orElse(false) ? type.inOptional() : type;
    }

    private JavaType byName(String name, Value use) {
        if (isOnlyForStates(name)) {
            throw use.error("The type " + name + " is only for a state. Use object here.");
        }
        if (open.contains(name) || open.size() > MAX_DEPTH) {
            throw containsItself(use);
        }
        if (declared.containsKey(name)) {
            return named(name);
        }
        JavaType scalar = SCALARS.get(name);
        if (scalar == null) {
            Set<String> known = new TreeSet<>(declared.keySet());
            known.addAll(SCALARS.keySet());
            known.addAll(PARTS.keySet());
            throw use.error("There is no type '" + name + "'. " + Suggestions.insteadOf(name, known));
        }
        return scalar;
    }

    private JavaType named(String name) {
        JavaType type = done.get(name);
        if (type == null) {
            open.add(name);
            type = of(definition(name), name);
            open.remove(name);
            done.put(name, type);
        }
        return type;
    }

    private JavaType object(String className, Value definition) {
        Map<String, JavaType> fields = fieldsOf(definition);
        code.generate(className, definition, JavaType.recordOf(className, fields, ""));
        return JavaType.reference(Code.qualified(className), JavaType.zeroOf(className, fields));
    }

    private JavaType enumeration(String className, Value definition) {
        Map<String, Value> variants = definition.get("oneOf").entries();
        if (variants.isEmpty()) {
            throw definition.get("oneOf").error("An enum needs a variant. Add one under 'oneOf'.");
        }
        if (variants.values().stream().anyMatch(Types::hasPayload)) {
            return union(className, definition, variants);
        }
        List<String> constants = new ArrayList<>();
        variants.forEach((name, variant) -> constants.add(Names.member(name, variant)));
        code.generate(className, definition, "public enum " + className + " { " + String.join(", ", constants) + " }");
        return JavaType.reference(Code.qualified(className), className + "." + constants.get(0));
    }

    private JavaType union(String className, Value definition, Map<String, Value> variants) {
        StringBuilder records = new StringBuilder();
        List<String> zeros = new ArrayList<>();
        variants.forEach((name, variant) -> {
            String record = Names.type(name, variant);
            Map<String, JavaType> fields = payloadOf(variant);
            records.append("@dev.weir.type.VariantName(\"" + name + "\") "
                    + JavaType.recordOf(record, fields, "implements " + Code.qualified(className)));
            zeros.add(JavaType.zeroOf(className + "." + record, fields));
        });
        code.generate(className, definition, "public sealed interface " + className + " { " + records + " }");
        return JavaType.reference(Code.qualified(className), zeros.get(0));
    }

    /** An object that is declared in place gives the variant its fields, and any other payload is the field {@code value}. */
    private Map<String, JavaType> payloadOf(Value variant) {
        if (!hasPayload(variant)) {
            return Map.of();
        }
        return kindOf(variant).equals("object") ? fieldsOf(variant) : Map.of("value", of(variant));
    }

    private Value definition(String name) {
        return requireNonNull(declared.get(name));
    }

    private static boolean hasPayload(Value variant) {
        Value type = variant.get("type");
        return type.kind() != YTreeNode.Kind.ENTITY && !type.name().equals("null");
    }

    private static boolean isOnlyForStates(String kind) {
        return kind.equals(KEYED_STATE) || kind.equals(ARROW_ROW);
    }

    private static String className(@Nullable String name, Value definition) {
        if (name == null) {
            throw definition.error("This type needs a name. Add 'type-name', or declare it under 'types'.");
        }
        return Names.type(name, definition);
    }

    private static RuntimeException containsItself(Value where) {
        return where.error("A type cannot contain itself, or nest more than " + MAX_DEPTH
                + " deep. Refer to such a part by an id.");
    }
}
