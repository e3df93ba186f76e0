package dev.weir.flow.row;

import dev.weir.yson.YTreeNode;
import dev.weir.yson.Yson;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns Java objects into YSON and back: scalars, enums, collections, maps with string keys, records and plain classes.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
public final class YsonMapper {
    private static final ClassValue<Class<?>> BOXES = new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> primitive) {
            return MethodType.methodType(primitive).wrap().returnType();
        }
    };

    private YsonMapper() {}

    public static YTreeNode toNode(@Nullable Object value) {
        return toNode(value, 0);
    }

    private static YTreeNode toNode(@Nullable Object value, int depth) {
        if (depth > Yson.MAX_DEPTH) {
            throw new IllegalArgumentException("The value nests too deeply for YSON. Perhaps it contains itself.");
        } else if (value == null) {
            return YTreeNode.entity();
        } else if (value instanceof Collection<?> items) {
            List<YTreeNode> nodes = new ArrayList<>(items.size());
            items.forEach(item -> nodes.add(toNode(item, depth + 1)));
            return YTreeNode.of(nodes);
        } else if (value.getClass().isArray() && !(value instanceof byte[])) {
            return YTreeNode.of(IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> toNode(Array.get(value, index), depth + 1))
                    .toList());
        }
        YTreeNode scalar = scalarOf(value);
        return scalar != null ? scalar : YTreeNode.of(entriesOf(value, depth + 1));
    }

    private static @Nullable YTreeNode scalarOf(Object value) {
        if (value instanceof YTreeNode node) {
            return node;
        } else if (value instanceof String text) {
            return YTreeNode.of(text);
        } else if (value instanceof Double || value instanceof Float) {
            return YTreeNode.of(((Number) value).doubleValue());
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            return YTreeNode.of(((Number) value).longValue());
        } else if (value instanceof Boolean truth) {
            return YTreeNode.of(truth);
        } else if (value instanceof byte[] bytes) {
            return YTreeNode.of(bytes);
        } else if (value instanceof Enum<?> constant) {
            return YTreeNode.of(constant.name());
        }
        return Protobufs.isMessage(value.getClass()) ? YTreeNode.of(Protobufs.encode(value)) : null;
    }

    private static Map<String, YTreeNode> entriesOf(Object value, int depth) {
        Map<String, YTreeNode> entries = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> entries.put(
                    key instanceof Enum<?> constant ? constant.name() : key.toString(), toNode(item, depth)));
            return entries;
        }
        for (Bean.Property property : Bean.of(value.getClass()).properties()) {
            Object item = property.of(value);
            boolean unsigned = property.columnType() == ColumnType.UINT64;
            entries.put(
                    property.name(),
                    unsigned && item instanceof Long bits ? YTreeNode.unsigned(bits) : toNode(item, depth));
        }
        return entries;
    }

    /** Collections come back as ones that can be changed. A field that the node lacks is null or zero. */
    public static @Nullable Object fromNode(YTreeNode node, Type type) {
        Class<?> raw = boxed(rawOf(type));
        if (raw == YTreeNode.class) {
            return node;
        } else if (node.isEntityNode()) {
            return null;
        } else if (raw == Object.class) {
            return fromNode(node, naturalClassOf(node));
        } else if (Collection.class.isAssignableFrom(raw)) {
            Collection<@Nullable Object> items = collectionFor(raw);
            Type itemType = argumentOf(type, 0);
            node.asList().forEach(item -> items.add(fromNode(item, itemType)));
            return items;
        } else if (Map.class.isAssignableFrom(raw)) {
            Map<Object, @Nullable Object> map =
                    raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
            node.asMap()
                    .forEach((key, item) ->
                            map.put(keyOf(key, rawOf(argumentOf(type, 0))), fromNode(item, argumentOf(type, 1))));
            return map;
        } else if (raw.isArray() && raw != byte[].class) {
            return arrayOf(node.asList(), raw.componentType());
        }
        return node.isMapNode() ? beanOf(node.asMap(), Bean.of(raw)) : scalarFrom(node, raw);
    }

    private static Object scalarFrom(YTreeNode node, Class<?> type) {
        if (type == String.class) {
            return node.stringValue();
        } else if (type == Boolean.class) {
            return node.boolValue();
        } else if (type == byte[].class) {
            return node.bytesValue();
        } else if (type == Long.class) {
            return node.longValue();
        } else if (type == Integer.class || type == Short.class || type == Byte.class) {
            return keyOf(Integer.toString(node.intValue()), type);
        } else if (type == Double.class) {
            return node.doubleValue();
        } else if (type == Float.class) {
            return (float) node.doubleValue();
        } else if (type.isEnum()) {
            return keyOf(node.stringValue(), type);
        } else if (Protobufs.isMessage(type)) {
            return Protobufs.decode(type, node.bytesValue());
        }
        throw new IllegalArgumentException(
                "The YSON value is " + node.kind().phrase() + ", not a " + type.getName() + ".");
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    static Object keyOf(String text, Class<?> type) {
        if (type == Long.class) {
            return Long.valueOf(text);
        } else if (type == Integer.class) {
            return Integer.valueOf(text);
        } else if (type == Short.class) {
            return Short.valueOf(text);
        } else if (type == Byte.class) {
            return Byte.valueOf(text);
        }
        return type.isEnum() ? Enum.valueOf((Class) type, text) : text;
    }

    private static Object beanOf(Map<String, YTreeNode> entries, Bean bean) {
        @Nullable Object[] values = new Object[bean.properties().size()];
        Arrays.setAll(values, index -> {
            Bean.Property property = bean.properties().get(index);
            return fromNode(entries.getOrDefault(property.name(), YTreeNode.entity()), property.type());
        });
        return bean.create(values);
    }

    private static Object arrayOf(List<YTreeNode> items, Class<?> component) {
        Object array = Array.newInstance(component, items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, fromNode(items.get(index), component));
        }
        return array;
    }

    private static Collection<@Nullable Object> collectionFor(Class<?> type) {
        if (type.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>();
        } else if (type.isAssignableFrom(LinkedHashSet.class)) {
            return new LinkedHashSet<>();
        }
        return type.isAssignableFrom(TreeSet.class) ? new TreeSet<>() : new ArrayDeque<>();
    }

    private static Class<?> naturalClassOf(YTreeNode node) {
        return switch (node.kind()) {
            case INT64, UINT64 -> Long.class;
            case DOUBLE -> Double.class;
            case BOOLEAN -> Boolean.class;
            case LIST -> List.class;
            case MAP -> Map.class;
            default -> String.class;
        };
    }

    private static Class<?> rawOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        return type instanceof WildcardType wildcard
                ? rawOf(wildcard.getUpperBounds()[0])
                : type instanceof Class<?> plain ? plain : Object.class;
    }

    private static Type argumentOf(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? BOXES.get(type) : type;
    }
}
