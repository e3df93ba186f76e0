package dev.weir.engine.state;

import static java.lang.invoke.MethodType.methodType;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Boxes;
import dev.weir.core.run.Handles;
import dev.weir.error.WeirException;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;
import dev.weir.type.EnumType;
import dev.weir.type.RecordType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import dev.weir.type.ScalarType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Lays out a value's fields in one row of a {@code long[]} and one of an {@code Object[]}. Numbers and enums take a
 * long each, and an instant two. A decimal takes two and room for an object, and another immutable value an object.
 * Nested records are flattened. A key's fields are thus neighbours in memory, and numbers give the collector nothing to trace.
 */
final class Packing {
    private static final int MAX_FIELDS = 32;

    /** What the handles take: the numbers and the row's offset there, the objects and its offset there. */
    private static final List<Class<?>> ROW = List.of(long[].class, int.class, Object[].class, int.class);

    private static final Handles HANDLES = new Handles(MethodHandles.lookup());
    private static final MethodHandle ROW_CHECK = HANDLES.of(Packing.class, "requireType", RowType.class, Row.class);

    private final List<MethodHandle> checks = new ArrayList<>();
    private final List<MethodHandle> stores = new ArrayList<>();
    private final MethodHandle reader;
    private int numbers;
    private int objects;

    private Packing(DataType<?> type) {
        MethodHandle whole = MethodHandles.identity(Object.class).asType(methodType(type.javaClass(), Object.class));
        reader = place(type, whole).asType(methodType(Object.class, ROW));
    }

    static boolean suits(DataType<?> type) {
        boolean isOneObject = !(type instanceof RecordType<?>) && !isNumber(type.javaClass());
        return !isOneObject && fieldsOf(type) <= MAX_FIELDS;
    }

    /** The layout of the type for which a class was copied. */
    static Packing ofCopy(MethodHandles.Lookup copy) {
        return new Packing(ClassCopies.siteOf(copy, DataType.class, DataType.LONG));
    }

    /** Says why a value could not be stored, in the freezer's words, which name the field. */
    @SuppressWarnings("unchecked")
    static RuntimeException refusal(Freezer<?> freezer, Object value) {
        try {
            ((Freezer<Object>) freezer).freeze(value);
            return new WeirException("The fields of " + value + " cannot be read.");
        } catch (RuntimeException reason) {
            return reason;
        }
    }

    int numbers() {
        return numbers;
    }

    int objects() {
        return objects;
    }

    /** Takes a {@link #ROW} and returns its value. */
    MethodHandle reader() {
        return reader;
    }

    /** Takes a {@link #ROW} and a value. It reads every field before it stores any, so a null leaves the row as it was. */
    MethodHandle writer() {
        MethodHandle writer = MethodHandles.empty(methodType(void.class, ROW).appendParameterTypes(Object.class));
        for (MethodHandle store : stores) {
            writer = MethodHandles.foldArguments(writer, store);
        }
        for (MethodHandle check : checks) {
            writer = MethodHandles.foldArguments(writer, ROW.size(), check);
        }
        return writer;
    }

    /** How many cells a type takes; beyond the limit if it has a part that cannot be packed. */
    private static int fieldsOf(DataType<?> type) {
        if (type instanceof RecordType<?> record) {
            int fields = record.fields().stream()
                    .mapToInt(field -> fieldsOf(field.type()))
                    .sum();
            return fields == 0 ? MAX_FIELDS + 1 : fields;
        }
        boolean immutable =
                type instanceof EnumType<?> || (type instanceof ScalarType<?> && !type.equals(DataType.BYTES));
        return immutable ? 1 : MAX_FIELDS + 1;
    }

    /** All rows have one class, so a cast does not tell their types apart. */
    @SuppressWarnings("UnusedMethod") // called through its handle
    private static void requireType(RowType type, Row row) {
        if (!row.type().equals(type)) {
            throw new ClassCastException();
        }
    }

    private static boolean isNumber(Class<?> boxed) {
        return boxed == Instant.class
                || boxed == BigDecimal.class
                || unboxed(boxed).isPrimitive();
    }

    private static Class<?> unboxed(Class<?> boxed) {
        return methodType(boxed).unwrap().returnType();
    }

    /**
     * Finds room for one part of the value.
     *
     * @param part gets the part from the whole value
     * @return gets the part from a row
     */
    private MethodHandle place(DataType<?> type, MethodHandle part) {
        Class<?> declared = part.type().returnType();
        Class<?> actual = declared.isPrimitive() ? declared : type.javaClass();
        MethodHandle exact = part.asType(methodType(actual, Object.class));
        MethodHandle read;
        if (type instanceof RecordType<?> record) {
            if (record instanceof RowType) {
                checks.add(then(exact, ROW_CHECK.bindTo(record)));
            }
            List<MethodHandle> fields = new ArrayList<>();
            record.fields().forEach(field -> fields.add(place(field.type(), then(exact, field.accessor()))));
            read = combine(record.constructor(), fields);
        } else if (actual == Instant.class) {
            MethodHandle seconds = placeNumber(then(exact, HANDLES.of(Instant.class, "getEpochSecond")));
            MethodHandle nanos = placeNumber(then(exact, HANDLES.of(Instant.class, "getNano")));
            read = combine(HANDLES.of(Instant.class, "ofEpochSecond", long.class, long.class), List.of(seconds, nanos));
        } else if (actual == BigDecimal.class) {
            read = placeDecimal(exact);
        } else if (actual.isEnum()) {
            MethodHandle constant =
                    MethodHandles.arrayElementGetter(actual.arrayType()).bindTo(actual.getEnumConstants());
            read = then(placeNumber(then(exact, HANDLES.of(Enum.class, "ordinal"))), constant);
        } else if (isNumber(actual)) {
            read = placeNumber(exact.asType(methodType(unboxed(actual), Object.class)));
            if (actual == Long.class) {
                read = then(read, HANDLES.of(Boxes.class, "ofLong", long.class));
            }
        } else {
            read = placeCell(then(exact, HANDLES.of(Objects.class, "requireNonNull", Object.class)), objects++);
        }
        return read.asType(methodType(declared, ROW));
    }

    private MethodHandle placeDecimal(MethodHandle part) {
        List<MethodHandle> cells = List.of(
                placeNumber(then(part, HANDLES.of(PackedDecimals.class, "digits", BigDecimal.class))),
                placeNumber(then(part, HANDLES.of(BigDecimal.class, "scale"))),
                placeCell(then(part, HANDLES.of(PackedDecimals.class, "ifTooLong", BigDecimal.class)), objects++));
        return combine(HANDLES.of(PackedDecimals.class, "join", long.class, int.class, Object.class), cells);
    }

    private MethodHandle placeNumber(MethodHandle part) {
        Class<?> primitive = part.type().returnType();
        if (primitive == double.class) {
            MethodHandle bits = placeNumber(then(part, HANDLES.of(Double.class, "doubleToRawLongBits", double.class)));
            return then(bits, HANDLES.of(Double.class, "longBitsToDouble", long.class));
        } else if (primitive == float.class) {
            MethodHandle bits = placeNumber(then(part, HANDLES.of(Float.class, "floatToRawIntBits", float.class)));
            return then(bits, HANDLES.of(Float.class, "intBitsToFloat", int.class));
        }
        MethodHandle widened = MethodHandles.explicitCastArguments(part, methodType(long.class, Object.class));
        return MethodHandles.explicitCastArguments(placeCell(widened, numbers++), methodType(primitive, ROW));
    }

    /** Stores a long or an Object at {@code offset} in its row. */
    private MethodHandle placeCell(MethodHandle part, int offset) {
        Class<?> array = part.type().returnType().arrayType();
        int arrayAt = ROW.indexOf(array);
        MethodHandle index =
                MethodHandles.insertArguments(HANDLES.of(Integer.class, "sum", int.class, int.class), 1, offset);
        MethodHandle store = MethodHandles.filterArguments(MethodHandles.arrayElementSetter(array), 1, index, part);
        MethodHandle load = MethodHandles.filterArguments(MethodHandles.arrayElementGetter(array), 1, index);
        checks.add(MethodHandles.dropReturn(part));
        stores.add(MethodHandles.permuteArguments(
                store,
                methodType(void.class, ROW).appendParameterTypes(Object.class),
                arrayAt,
                arrayAt + 1,
                ROW.size()));
        return MethodHandles.permuteArguments(load, methodType(array.componentType(), ROW), arrayAt, arrayAt + 1);
    }

    /** Calls {@code constructor} with what each of {@code parts} reads from the same row. */
    private static MethodHandle combine(MethodHandle constructor, List<MethodHandle> parts) {
        MethodHandle combined = MethodHandles.dropArguments(constructor, parts.size(), ROW);
        for (int index = parts.size() - 1; index >= 0; index--) {
            MethodHandle part =
                    parts.get(index).asType(methodType(constructor.type().parameterType(index), ROW));
            combined = MethodHandles.foldArguments(combined, index, part);
        }
        return combined;
    }

    private static MethodHandle then(MethodHandle first, MethodHandle second) {
        MethodType accepting = second.type().changeParameterType(0, first.type().returnType());
        return MethodHandles.filterReturnValue(first, second.asType(accepting));
    }
}
