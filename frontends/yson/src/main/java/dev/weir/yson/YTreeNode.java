package dev.weir.yson;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.error.WeirException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * An immutable YSON value. Nodes are equal when their kinds, values and attributes are, wherever they stand. An accessor
 * for another kind throws {@link WeirException}.
 */
public final class YTreeNode implements Serializable {
    /** What a node holds. */
    public enum Kind {
        STRING("a string"),
        INT64("an integer"),
        UINT64("an unsigned integer"),
        DOUBLE("a floating-point number"),
        BOOLEAN("a boolean"),
        ENTITY("empty"),
        LIST("a list"),
        MAP("a map");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }

        /** Completes "The value is ...". */
        public String phrase() {
            return phrase;
        }
    }

    private static final YTreeNode ENTITY = new YTreeNode(Kind.ENTITY, "#");

    private final Kind kind;
    private final Object value;
    private final Map<String, YTreeNode> attributes;
    private final Position position;
    private final Position keyPosition;

    private YTreeNode(Kind kind, Object value) {
        this(kind, value, Map.of(), Position.NONE, Position.NONE);
    }

    private YTreeNode(
            Kind kind, Object value, Map<String, YTreeNode> attributes, Position position, Position keyPosition) {
        this.kind = kind;
        this.value = value;
        this.attributes = attributes;
        this.position = position;
        this.keyPosition = keyPosition;
    }

    public static YTreeNode of(String value) {
        return ofOwn(value.getBytes(UTF_8));
    }

    /** A string. YSON's strings are bytes, which need not be UTF-8. */
    public static YTreeNode of(byte[] value) {
        return ofOwn(value.clone());
    }

    public static YTreeNode of(long value) {
        return new YTreeNode(Kind.INT64, value);
    }

    public static YTreeNode of(double value) {
        return new YTreeNode(Kind.DOUBLE, value);
    }

    public static YTreeNode of(boolean value) {
        return new YTreeNode(Kind.BOOLEAN, value);
    }

    public static YTreeNode of(List<YTreeNode> items) {
        return new YTreeNode(Kind.LIST, List.copyOf(items));
    }

    /** A map that keeps the order of its entries. */
    public static YTreeNode of(Map<String, YTreeNode> entries) {
        return new YTreeNode(Kind.MAP, frozen(entries));
    }

    /** Takes the bytes, which no one else may hold. */
    static YTreeNode ofOwn(byte[] value) {
        return new YTreeNode(Kind.STRING, value);
    }

    /** Takes the entries, which no one else may hold. */
    static YTreeNode ofOwn(Map<String, YTreeNode> entries) {
        return new YTreeNode(Kind.MAP, Collections.unmodifiableMap(entries));
    }

    public static YTreeNode unsigned(long bits) {
        return new YTreeNode(Kind.UINT64, bits);
    }

    /** YSON's null, written {@code #}. */
    public static YTreeNode entity() {
        return ENTITY;
    }

    private static Map<String, YTreeNode> frozen(Map<String, YTreeNode> entries) {
        if (entries.containsKey("")) {
            throw new WeirException("A YSON key cannot be empty.");
        }
        return entries.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public YTreeNode withAttributes(Map<String, YTreeNode> attributes) {
        return new YTreeNode(kind, value, frozen(attributes), position, keyPosition);
    }

    public YTreeNode at(Position position) {
        return new YTreeNode(kind, value, attributes, position, keyPosition);
    }

    /** This node as the value of a key that stands at the given place. */
    public YTreeNode underKeyAt(Position keyPosition) {
        return new YTreeNode(kind, value, attributes, position, keyPosition);
    }

    public Kind kind() {
        return kind;
    }

    /** Where the value starts. */
    public Position position() {
        return position;
    }

    /** Where its key starts, for a value in a map, and otherwise where the value does. */
    public Position keyPosition() {
        return keyPosition.equals(Position.NONE) ? position : keyPosition;
    }

    public boolean isStringNode() {
        return kind == Kind.STRING;
    }

    /** Whether this is an integer, signed or unsigned. */
    public boolean isIntegerNode() {
        return kind == Kind.INT64 || kind == Kind.UINT64;
    }

    public boolean isDoubleNode() {
        return kind == Kind.DOUBLE;
    }

    public boolean isBooleanNode() {
        return kind == Kind.BOOLEAN;
    }

    public boolean isEntityNode() {
        return kind == Kind.ENTITY;
    }

    public boolean isListNode() {
        return kind == Kind.LIST;
    }

    public boolean isMapNode() {
        return kind == Kind.MAP;
    }

    public String stringValue() {
        return new String(ownBytes(), UTF_8);
    }

    public byte[] bytesValue() {
        return ownBytes().clone();
    }

    byte[] ownBytes() {
        return (byte[]) as(Kind.STRING);
    }

    /** An integer's value. An unsigned one keeps its bits. */
    public long longValue() {
        return (Long) (kind == Kind.UINT64 ? value : as(Kind.INT64));
    }

    /** @throws ArithmeticException if the integer does not fit */
    public int intValue() {
        if (kind == Kind.UINT64 && longValue() < 0) {
            throw new ArithmeticException("integer overflow");
        }
        return Math.toIntExact(longValue());
    }

    /** The value of any number. */
    public double doubleValue() {
        return switch (kind) {
            case INT64 -> (double) longValue();
            case UINT64 -> Double.parseDouble(Long.toUnsignedString(longValue()));
            default -> (Double) as(Kind.DOUBLE);
        };
    }

    public boolean boolValue() {
        return (Boolean) as(Kind.BOOLEAN);
    }

    @SuppressWarnings("unchecked")
    public List<YTreeNode> asList() {
        return (List<YTreeNode>) as(Kind.LIST);
    }

    @SuppressWarnings("unchecked")
    public Map<String, YTreeNode> asMap() {
        return (Map<String, YTreeNode>) as(Kind.MAP);
    }

    public Map<String, YTreeNode> getAttributes() {
        return attributes;
    }

    public Optional<YTreeNode> getAttribute(String name) {
        return Optional.ofNullable(attributes.get(name));
    }

    private Object as(Kind wanted) {
        if (kind != wanted) {
            String place = position.equals(Position.NONE) ? "" : " at " + position;
            throw new WeirException("The value" + place + " is " + kind.phrase + ", not " + wanted.phrase + ".");
        }
        return value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof YTreeNode node
                && kind == node.kind
                && Objects.deepEquals(value, node.value)
                && attributes.equals(node.attributes);
    }

    @Override
    public int hashCode() {
        return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : value.hashCode();
    }

    /** The node as YSON text. */
    @Override
    public String toString() {
        return Yson.toText(this);
    }
}
