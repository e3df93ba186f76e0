package dev.weir.spec.compile;

import static java.util.Objects.requireNonNullElse;

import dev.weir.core.jvm.Jvm;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles all of a spec's Java at once, against the class path and the jars of the context class loader. */
public final class Javac {
    private final ClassLoader parent =
            requireNonNullElse(Thread.currentThread().getContextClassLoader(), Javac.class.getClassLoader());
    private final @Nullable Path cacheFile;

    /** @param cacheFile where the result is kept, or null */
    public Javac(@Nullable Path cacheFile) {
        this.cacheFile = cacheFile;
    }

    /** @throws WeirException what the unit with the first error makes of it */
    public Compiled compile(List<Unit> units) {
        // A job jar brings them along, since a cluster may have no compiler.
        if (units.stream()
                .allMatch(unit -> parent.getResource(unit.className().replace('.', '/') + ".class") != null)) {
            return new Compiled(Map.of(), parent);
        }
        try {
            List<Path> classPath = Jvm.classPathOf(parent);
            if (cacheFile == null) {
                return new Compiled(run(units, classPath), parent);
            }
            Cache cache = new Cache(cacheFile, units, classPath);
            Optional<Map<String, byte[]>> kept = cache.read();
            Map<String, byte[]> classes = kept.isPresent() ? kept.get() : run(units, classPath);
            if (kept.isEmpty()) {
                cache.write(classes);
            }
            return new Compiled(classes, parent);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, byte[]> run(List<Unit> units, List<Path> classPath) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new WeirException(
                    "This Java has no compiler for the code in " + units.get(0).file() + ". Use a JDK.");
        }
        return Compilation.run(javac, units, classPath);
    }
}
