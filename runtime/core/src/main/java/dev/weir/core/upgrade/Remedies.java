package dev.weir.core.upgrade;

import dev.weir.core.upgrade.UpgradeRules.Subject;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.Field;
import dev.weir.type.ListType;
import dev.weir.type.MapType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import dev.weir.type.RecordType;
import dev.weir.type.Row;
import dev.weir.type.ScalarType;
import dev.weir.type.SetType;
import dev.weir.type.UnionType;
import java.util.Locale;
import java.util.Optional;

/** Writes the code that would get a pipeline past an obstacle. */
public final class Remedies {
    private Remedies() {}

    public static String rename(Subject subject, String from, String to) {
        return call("rename" + word(subject) + "(" + quote(from) + ", " + quote(to) + ")");
    }

    /** @param successor what it may be called now */
    public static String renameOrDrop(Subject subject, String name, Optional<String> successor) {
        return successor.map(to -> ifRenamed(rename(subject, name, to))).orElse("") + "// To discard it:\n"
                + drop(subject, name);
    }

    public static String startOver(Subject subject, String name) {
        return "// To start it over, give it a new name, and add:\n" + drop(subject, name);
    }

    static String lostField(RecordType<?> record, String field, Optional<String> successor) {
        String arguments = classOf(record) + ", " + quote(field);
        return successor
                        .map(to -> ifRenamed(call("renameField(" + arguments + ", " + quote(to) + ")")))
                        .orElse("")
                + "// To discard it:\n" + call("dropField(" + arguments + ")");
    }

    /** Ends in a comment that leads to a migration. */
    static String addedField(Field field) {
        String example = Defaults.example(field.type());
        String stated = example == null ? "" : "write @Default(" + quote(example) + ") before it, ";
        return "// Make '" + field.name() + "' @Nullable or Optional, " + stated + "or compute it:\n";
    }

    static String migration(TypeRules rules, DataType<?> stored, DataType<?> current) {
        String schema = quote(stored.schema().toString());
        String types = Row.class.equals(stored.javaClass()) && isPlainClass(current)
                ? "fromRow(" + schema + ", " + classOf(current)
                : "of(" + (stored instanceof ScalarType ? code(stored) : "Schema.parse(" + schema + ").toDataType()")
                        + ", " + code(current);
        return call(rules.migrateCall + ", Migration." + types + ", old -> ...))");
    }

    /** Whether its class alone gives the type. */
    static boolean isPlainClass(DataType<?> type) {
        Class<?> javaClass = type.javaClass();
        return (type instanceof RecordType
                        || type instanceof UnionType
                        || (type instanceof EnumType && javaClass.isEnum()))
                && javaClass != Row.class
                && javaClass.getTypeParameters().length == 0;
    }

    static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String code(DataType<?> type) {
        if (type instanceof ScalarType<?> scalar) {
            return "DataType." + scalar.kind();
        } else if (type instanceof ListType<?> list) {
            return "DataType.listOf(" + code(list.element()) + ")";
        } else if (type instanceof SetType<?> set) {
            return "DataType.setOf(" + code(set.element()) + ")";
        } else if (type instanceof MapType<?, ?> map) {
            return "DataType.mapOf(" + code(map.key()) + ", " + code(map.value()) + ")";
        } else if (type instanceof OptionalType<?> optional) {
            return "DataType.optionalOf(" + code(optional.element()) + ")";
        } else if (type instanceof NullableType<?> nullable) {
            return "DataType.nullable(" + code(nullable.element()) + ")";
        }
        return isPlainClass(type) ? "DataType.of(" + classOf(type) + ")" : "theNewDataType";
    }

    private static String drop(Subject subject, String name) {
        return call("drop" + word(subject) + "(" + quote(name) + ")");
    }

    private static String ifRenamed(String code) {
        return "// If it has a new name:\n" + code + "\n";
    }

    private static String classOf(DataType<?> type) {
        return type.javaClass().getSimpleName() + ".class";
    }

    private static String word(Subject subject) {
        return subject.name().charAt(0) + subject.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String call(String method) {
        return "p.upgrades()." + method + ";";
    }
}
