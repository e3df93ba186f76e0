package dev.weir.type;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says in words how two class-free types differ. */
final class SchemaComparison {
    private final List<String> differences = new ArrayList<>();

    private SchemaComparison() {}

    static List<String> differences(DataType<?> stored, DataType<?> current) {
        SchemaComparison comparison = new SchemaComparison();
        comparison.compare("", stored, current);
        return List.copyOf(comparison.differences);
    }

    private void compare(String path, DataType<?> stored, DataType<?> current) {
        if (stored instanceof RecordType<?> was && current instanceof RecordType<?> now) {
            compareParts("field", path, fields(was), fields(now));
        } else if (stored instanceof UnionType<?> was && current instanceof UnionType<?> now) {
            compareParts("variant", path, variants(was), variants(now));
        } else if (stored instanceof EnumType<?> was && current instanceof EnumType<?> now) {
            compareNames("constant", path, was.names(), now.names());
        } else if (stored instanceof ListType<?> was && current instanceof ListType<?> now) {
            compare(path + "[]", was.element(), now.element());
        } else if (stored instanceof SetType<?> was && current instanceof SetType<?> now) {
            compare(path + "[]", was.element(), now.element());
        } else if (stored instanceof MapType<?, ?> was && current instanceof MapType<?, ?> now) {
            compare(path + "[key]", was.key(), now.key());
            compare(path + "[value]", was.value(), now.value());
        } else if (stored instanceof OptionalType<?> was && current instanceof OptionalType<?> now) {
            compare(path, was.element(), now.element());
        } else if (stored instanceof NullableType<?> was && current instanceof NullableType<?> now) {
            compare(path, was.element(), now.element());
        } else if (!stored.equals(current)) {
            differences.add("The type" + of(path) + " was " + stored + " and is now " + current + ".");
        }
    }

    private void compareParts(String part, String path, Map<String, DataType<?>> was, Map<String, DataType<?>> now) {
        compareNames(part, path, was.keySet(), now.keySet());
        was.forEach((name, stored) -> {
            DataType<?> current = now.get(name);
            if (current != null) {
                compare(path.isEmpty() ? name : path + "." + name, stored, current);
            }
        });
    }

    private void compareNames(String part, String path, Collection<String> was, Collection<String> now) {
        List<String> oldOrder = shared(was, now, "The " + part + " '", "'" + of(path) + " was removed.");
        List<String> newOrder = shared(now, was, "The " + part + " '", "'" + of(path) + " was added.");
        if (!oldOrder.equals(newOrder)) {
            differences.add(
                    "The order of the " + part + "s" + of(path) + " was " + oldOrder + " and is now " + newOrder + ".");
        }
    }

    /** Returns the names that the other side has too, and reports each of the rest between two pieces of text. */
    private List<String> shared(Collection<String> names, Collection<String> other, String before, String after) {
        List<String> shared = new ArrayList<>();
        for (String name : names) {
            if (other.contains(name)) {
                shared.add(name);
            } else {
                differences.add(before + name + after);
            }
        }
        return shared;
    }

    private static String of(String path) {
        return path.isEmpty() ? "" : " of '" + path + "'";
    }

    private static Map<String, DataType<?>> fields(RecordType<?> type) {
        Map<String, DataType<?>> fields = new LinkedHashMap<>();
        type.fields().forEach(field -> fields.put(field.name(), field.type()));
        return fields;
    }

    private static Map<String, DataType<?>> variants(UnionType<?> type) {
        Map<String, DataType<?>> variants = new LinkedHashMap<>();
        type.variants().forEach(variant -> variants.put(variant.name(), variant));
        return variants;
    }
}
