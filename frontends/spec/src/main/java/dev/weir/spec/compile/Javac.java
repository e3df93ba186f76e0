package dev.weir.spec.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.weir.core.jvm.Jvm;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles all of a spec's Java at once, against the class path and the jars of the context class loader. */
public final class Javac {
    private static final List<String> OPTIONS = List.of("-g", "-parameters", "-proc:none", "-XDstringConcat=inline");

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
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            ClassFiles output = new ClassFiles(files);
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            javac.getTask(
                            Writer.nullWriter(),
                            output,
                            diagnostics,
                            OPTIONS,
                            null,
                            units.stream().map(Source::new).toList())
                    .call();
            for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
                if (found.getKind() == Diagnostic.Kind.ERROR) {
                    String complaint = found.getMessage(Locale.ROOT);
                    throw found.getSource() instanceof Source source
                            ? source.unit.blame().of((int) found.getLineNumber(), complaint)
                            : new WeirException("The Java compiler failed: " + complaint);
                }
            }
            return output.written();
        }
    }

    /** The compiler takes a class's source file from the end of the URI. */
    private static final class Source extends SimpleJavaFileObject {
        private final Unit unit;

        Source(Unit unit) {
            super(
                    URI.create("spec:/" + unit.className() + "/"
                            + URLEncoder.encode(unit.file(), UTF_8).replace("+", "%20")),
                    Kind.SOURCE);
            this.unit = unit;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && unit.className().endsWith("." + simpleName);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return unit.source();
        }
    }
}
