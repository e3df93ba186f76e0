package dev.weir.spi;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each use of a class its own copy of that class.
 *
 * <p>The JIT keeps one type profile per call site. If all map steps share one class, its calls to the user's function
 * and to the next step see many types and are not inlined. With a copy per step every call sees one type, and a chain
 * of steps compiles to one loop in which short-lived objects are never allocated.
 *
 * <p>A template is a final class with one constructor and a constant {@code TEMPLATE = MethodHandles.lookup()}. A copy
 * is a hidden class, which has no name that others could use: so a template has no lambdas or nested classes, does not
 * mention itself in a signature, and is used only through its supertypes.
 */
public final class ClassCopies {
    private final Map<List<Object>, Constructor<?>> constructors = new ConcurrentHashMap<>();
    private final Map<?, ?> standIns;

    public ClassCopies() {
        this(Map.of());
    }

    /** @param standIns for each site that is to use another's copies, that other */
    public ClassCopies(Map<?, ?> standIns) {
        this.standIns = standIns;
    }

    /**
     * Makes an instance of the copy that belongs to {@code site}.
     *
     * @param site compared by value; the copy can read it with {@link #siteOf}
     */
    public <T> T create(Class<T> supertype, MethodHandles.Lookup template, Object site, @Nullable Object... arguments) {
        Object owner = Objects.requireNonNullElse(standIns.get(site), site);
        Constructor<?> constructor =
                constructors.computeIfAbsent(List.of(template.lookupClass(), owner), unused -> copy(template, owner));
        try {
            return supertype.cast(constructor.newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot construct a copy of " + template.lookupClass(), e);
        }
    }

    /** The site for which a class was copied. The template itself has none, and gets the stand-in. */
    public static <T> T siteOf(MethodHandles.Lookup copy, Class<T> type, T standIn) {
        try {
            return Objects.requireNonNullElse(MethodHandles.classData(copy, "_", type), standIn);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read the site of " + copy, e);
        }
    }

    private static Constructor<?> copy(MethodHandles.Lookup template, Object site) {
        Class<?> original = template.lookupClass();
        try (InputStream code = original.getResourceAsStream(original.getSimpleName() + ".class")) {
            byte[] bytes = Objects.requireNonNull(code).readAllBytes();
            Class<?> copy =
                    template.defineHiddenClassWithClassData(bytes, site, true).lookupClass();
            Constructor<?> constructor = copy.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot copy " + original, e);
        }
    }
}
