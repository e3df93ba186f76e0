package dev.weir.type;

import java.lang.annotation.Annotation;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the names and nullability of a data class's properties, which Java reflection cannot see. The compiler leaves
 * them in the {@code kotlin.Metadata} annotation as a Protocol Buffers message; reading its few relevant fields here
 * spares users kotlin-reflect.
 */
final class KotlinMetadata {
    // Field numbers and flags of the compiler's metadata.proto.
    private static final int FLAGS = 1;
    private static final int CLASS_CONSTRUCTOR = 8;
    private static final int CONSTRUCTOR_PARAMETER = 2;
    private static final int PARAMETER_NAME = 2;
    private static final int PARAMETER_TYPE = 3;
    private static final int TYPE_ARGUMENT = 2;
    private static final int TYPE_NULLABLE = 3;
    private static final int ARGUMENT_TYPE = 2;
    private static final int DATA_CLASS_FLAG = 1 << 10;
    private static final int SECONDARY_CONSTRUCTOR_FLAG = 1 << 4;
    private static final int CLASS_KIND_MASK = 7 << 6;
    private static final int OBJECT_KIND = 5 << 6;

    private final Message declaration;
    private final String[] strings;

    private KotlinMetadata(Message declaration, String[] strings) {
        this.declaration = declaration;
        this.strings = strings;
    }

    /** Returns null unless the class is a Kotlin data class or data object. */
    static @Nullable KotlinMetadata ofDataClass(Class<?> javaClass) throws ReflectiveOperationException {
        for (Annotation annotation : javaClass.getDeclaredAnnotations()) {
            if (annotation.annotationType().getName().equals("kotlin.Metadata")) {
                return read(annotation);
            }
        }
        return null;
    }

    private static @Nullable KotlinMetadata read(Annotation metadata) throws ReflectiveOperationException {
        if (!element(metadata, "k").equals(1)) {
            return null; // a file or a lambda, not a class
        }
        // A marker, then a byte in each char: a table about the strings, then the class.
        String encoded = String.join("", (String[]) element(metadata, "d1")).substring(1);
        ByteBuffer bytes = ByteBuffer.wrap(encoded.getBytes(StandardCharsets.ISO_8859_1));
        Message.takeDelimited(bytes);
        Message declaration = new Message(bytes);
        boolean isData = (declaration.number(FLAGS) & DATA_CLASS_FLAG) != 0;
        return isData ? new KotlinMetadata(declaration, (String[]) element(metadata, "d2")) : null;
    }

    private static Object element(Annotation annotation, String name) throws ReflectiveOperationException {
        return annotation.annotationType().getMethod(name).invoke(annotation);
    }

    boolean isObject() {
        return (declaration.number(FLAGS) & CLASS_KIND_MASK) == OBJECT_KIND;
    }

    /** The parameters of the primary constructor, in order. */
    Map<String, Nullability> properties() {
        Map<String, Nullability> properties = new LinkedHashMap<>();
        for (Message constructor : declaration.messages(CLASS_CONSTRUCTOR)) {
            if ((constructor.number(FLAGS) & SECONDARY_CONSTRUCTOR_FLAG) == 0) {
                for (Message parameter : constructor.messages(CONSTRUCTOR_PARAMETER)) {
                    properties.put(strings[parameter.number(PARAMETER_NAME)], nullability(parameter, PARAMETER_TYPE));
                }
            }
        }
        return properties;
    }

    private static Nullability nullability(Message owner, int typeField) {
        List<Message> types = owner.messages(typeField);
        if (types.isEmpty()) {
            return Nullability.REQUIRED; // a star projection
        }
        List<Nullability> arguments = new ArrayList<>();
        for (Message argument : types.get(0).messages(TYPE_ARGUMENT)) {
            arguments.add(nullability(argument, ARGUMENT_TYPE));
        }
        return new Nullability(types.get(0).number(TYPE_NULLABLE) != 0, arguments);
    }

    /** One level of a Protocol Buffers message. */
    private static final class Message {
        private final Map<Integer, Integer> numbers = new HashMap<>();
        private final Map<Integer, List<ByteBuffer>> nested = new HashMap<>();

        Message(ByteBuffer bytes) {
            while (bytes.hasRemaining()) {
                int tag = takeVarInt(bytes);
                switch (tag & 7) {
                    case 0 -> numbers.put(tag >>> 3, takeVarInt(bytes));
                    case 1 -> bytes.position(bytes.position() + Long.BYTES);
                    case 2 ->
                        nested.computeIfAbsent(tag >>> 3, field -> new ArrayList<>())
                                .add(takeDelimited(bytes));
                    default -> bytes.position(bytes.position() + Integer.BYTES);
                }
            }
        }

        int number(int field) {
            return numbers.getOrDefault(field, 0);
        }

        List<Message> messages(int field) {
            return nested.getOrDefault(field, List.of()).stream()
                    .map(bytes -> new Message(bytes.slice()))
                    .toList();
        }

        static ByteBuffer takeDelimited(ByteBuffer bytes) {
            int length = takeVarInt(bytes);
            ByteBuffer content = bytes.slice(bytes.position(), length);
            bytes.position(bytes.position() + length);
            return content;
        }

        private static int takeVarInt(ByteBuffer bytes) {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = bytes.get();
                value |= (next & 0x7FL) << shift;
                if (next >= 0) {
                    return (int) value;
                }
            }
        }
    }
}
