package dev.weir.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One of a list of named constants. The values are those of a Java enum or, without the class, the names. */
public final class EnumType<T> extends AbstractType<T> implements DataType<T> {
    private final List<T> constants;
    private final List<String> names;
    private final Map<String, Integer> indexes;

    private EnumType(Class<T> javaClass, List<T> constants, List<String> names) {
        super(javaClass);
        this.constants = List.copyOf(constants);
        this.names = List.copyOf(names);
        this.indexes = Names.index(names, "constants");
    }

    /** An enum whose values are the names themselves. */
    public static EnumType<String> ofNames(List<String> names) {
        return new EnumType<>(String.class, names, names);
    }

    static <T> EnumType<T> ofClass(Class<T> enumClass) {
        List<T> constants = List.of(enumClass.getEnumConstants());
        List<String> names = new ArrayList<>();
        for (T constant : constants) {
            names.add(((Enum<?>) constant).name());
        }
        return new EnumType<>(enumClass, constants, names);
    }

    /** The values, in the order of their declaration. */
    public List<T> constants() {
        return constants;
    }

    /** The name of each of the {@link #constants()}. */
    public List<String> names() {
        return names;
    }

    /** The position of a value among the {@link #constants()}, or -1. */
    @SuppressWarnings("EnumOrdinal")
    public int indexOf(Object value) {
        if (!javaClass().isInstance(value)) {
            return -1;
        }
        return value instanceof Enum<?> constant ? constant.ordinal() : indexOfName((String) value);
    }

    /** The position of a name among the {@link #names()}, or -1. */
    public int indexOfName(String name) {
        return indexes.getOrDefault(name, -1);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitEnum(this);
    }

    @Override
    Object identity() {
        return names;
    }
}
