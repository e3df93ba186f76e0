package dev.weir.flow.row;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Calls the methods that every generated Protocol Buffers class has, so that only their users need the library.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does take @hidden on a type
public final class Protobufs {
    private record Methods(Method parseFrom, Method toByteArray) {}

    private static final ClassValue<Optional<Methods>> METHODS = new ClassValue<>() {
        @Override
        protected Optional<Methods> computeValue(Class<?> type) {
            try {
                return Optional.of(
                        new Methods(type.getMethod("parseFrom", byte[].class), type.getMethod("toByteArray")));
            } catch (NoSuchMethodException notGenerated) {
                return Optional.empty();
            }
        }
    };

    private Protobufs() {}

    public static boolean isMessage(Class<?> type) {
        return METHODS.get(type).isPresent();
    }

    public static byte[] encode(Object message) {
        return (byte[]) call(methodsOf(message.getClass()).toByteArray(), message);
    }

    public static <T> T decode(Class<T> type, byte[] bytes) {
        return type.cast(call(methodsOf(type).parseFrom(), null, (Object) bytes));
    }

    private static Methods methodsOf(Class<?> type) {
        return METHODS.get(type)
                .orElseThrow(
                        () -> new IllegalArgumentException(type.getName() + " is not a Protocol Buffers message."));
    }

    private static Object call(Method method, @Nullable Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException(
                    "The bytes are not a " + method.getDeclaringClass().getName() + ": " + e.getCause(), e);
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }
}
