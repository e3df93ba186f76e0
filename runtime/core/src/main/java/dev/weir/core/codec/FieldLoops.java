package dev.weir.core.codec;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.weir.core.run.Handles;
import dev.weir.type.DataType;
import dev.weir.type.RecordType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/** Composes the loops that are {@link Unrolled}. Each takes two objects, and calls the part of each field in turn. */
final class FieldLoops {
    private static final Handles HANDLES = new Handles(MethodHandles.lookup());
    private static final MethodHandle WRITE = HANDLES.of(Codec.class, "write", Object.class, ByteWriter.class);
    private static final MethodHandle READ = HANDLES.of(Codec.class, "read", ByteReader.class);
    private static final MethodHandle HASH = HANDLES.of(KeyEquality.class, "hash", Object.class);
    private static final MethodHandle EQUAL = HANDLES.of(KeyEquality.class, "equal", Object.class, Object.class);
    private static final MethodHandle COMBINE = HANDLES.of(KeyPart.class, "combine", int.class, long.class);
    private static final MethodHandle BOX_LONG = HANDLES.of(FieldLoops.class, "box", long.class);
    private static final MethodHandle READ_LONG =
            filterReturnValue(HANDLES.of(ByteReader.class, "readSignedVarLong"), BOX_LONG);

    private FieldLoops() {}

    /** Takes a record and a {@link ByteWriter}. */
    static MethodHandle write(RecordType<?> type, List<Codec<Object>> codecs) {
        MethodHandle loop = MethodHandles.empty(methodType(Object.class, Object.class, ByteWriter.class));
        for (int field = codecs.size() - 1; field >= 0; field--) {
            loop = foldArguments(loop, filterArguments(WRITE.bindTo(codecs.get(field)), 0, getter(type, field)));
        }
        return loop.asType(loop.type().generic());
    }

    /** Takes the record's type and a {@link ByteReader}, and returns a record. */
    static MethodHandle read(RecordType<?> type, List<Codec<Object>> codecs) {
        MethodHandle make = type.constructor().asType(type.constructor().type().generic());
        MethodHandle loop = dropArguments(make, codecs.size(), ByteReader.class);
        for (int field = codecs.size() - 1; field >= 0; field--) {
            boolean isLong = type.constructor().type().parameterType(field) == long.class
                    && type.fields().get(field).type().equals(DataType.LONG);
            loop = foldArguments(loop, field, isLong ? READ_LONG : READ.bindTo(codecs.get(field)));
        }
        return dropArguments(loop.asType(loop.type().generic()), 0, Object.class);
    }

    /** Takes a record twice, and returns an int. */
    static MethodHandle hash(RecordType<?> type, KeyPart[] parts) {
        MethodHandle loop = dropArguments(MethodHandles.constant(int.class, parts.length), 0, Object.class);
        for (int field = 0; field < parts.length; field++) {
            MethodHandle next = filterReturnValue(getter(type, field), HASH.bindTo(parts[field]));
            loop = foldArguments(filterArguments(COMBINE, 1, next.asType(methodType(long.class, Object.class))), loop);
        }
        return dropArguments(loop, 0, Object.class);
    }

    /** Takes two records, and returns 1 if they are equal, else 0. */
    static MethodHandle equal(RecordType<?> type, KeyPart[] parts) {
        MethodHandle loop = answer(1);
        for (int field = parts.length - 1; field >= 0; field--) {
            MethodHandle getter = getter(type, field);
            loop = MethodHandles.guardWithTest(
                    filterArguments(EQUAL.bindTo(parts[field]), 0, getter, getter), loop, answer(0));
        }
        return loop;
    }

    /** The JIT can remove a new box, but not one that may be a shared small number. */
    @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor", "UnusedMethod"})
    private static Object box(long value) {
        return new Long(value);
    }

    private static MethodHandle answer(int value) {
        return dropArguments(MethodHandles.constant(int.class, value), 0, Object.class, Object.class);
    }

    private static MethodHandle getter(RecordType<?> type, int field) {
        MethodHandle accessor = type.fields().get(field).accessor();
        MethodHandle boxed =
                accessor.type().returnType() == long.class ? filterReturnValue(accessor, BOX_LONG) : accessor;
        return boxed.asType(boxed.type().generic());
    }
}
