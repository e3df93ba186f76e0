package dev.weir.spec.flow;

import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.ColumnSchema;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.TableSchema;
import dev.weir.spec.read.Value;
import dev.weir.yson.YTreeNode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lists of columns, and Flow's names. */
final class Schemas {
    private static final Pattern CLUSTER = Pattern.compile("^<[^>]*\\bcluster\"?\\s*=\\s*\"?([^\\s\";>]*)");

    private Schemas() {}

    static TableSchema of(Value columns) {
        return columns.within(() -> new TableSchema(columns.items().stream()
                .map(column -> new ColumnSchema(
                        column.get("name").name(),
                        typeOf(column),
                        column.find("required").map(Value::bool).orElse(false)))
                .toList()));
    }

    static GroupBy keyOf(Value columns) {
        GroupBy key = GroupBy.NOTHING;
        for (Value column : columns.items()) {
            GroupBy before = key;
            String name = column.get("name").name();
            Value expression = column.get("expression");
            if (expression.isPresent() && typeOf(column) != ColumnType.UINT64) {
                throw column.error("The column '" + name + "' has an expression, so its type must be uint64.");
            }
            key = column.within(() -> expression.isPresent()
                    ? before.computed(name, expression.name())
                    : before.column(name, typeOf(column)));
        }
        return key;
    }

    private static ColumnType typeOf(Value column) {
        return ColumnType.named(column.get("type").name());
    }

    /** The name of one of Flow's C++ classes, without its namespace. */
    static String simpleName(Value className) {
        return className.name().replaceFirst(".*::", "");
    }

    /** A path such as {@code <cluster=x>//home/words}, without its attributes. */
    static String plainPath(Value path) {
        return path.text().replaceFirst("^<[^>]*>", "");
    }

    /** The cluster that a path names, within its text or as a YSON attribute. */
    static Optional<String> clusterOf(Value path) {
        Matcher inText = CLUSTER.matcher(path.text());
        return inText.find()
                ? Optional.of(inText.group(1))
                : path.tree()
                        .getAttribute("cluster")
                        .filter(YTreeNode::isStringNode)
                        .map(YTreeNode::stringValue);
    }
}
