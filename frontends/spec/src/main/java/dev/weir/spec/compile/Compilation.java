package dev.weir.spec.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** One run of the compiler. It is apart from {@link Javac}, which must load on a Java that has none. */
final class Compilation {
    private static final List<String> OPTIONS = List.of("-g", "-parameters", "-proc:none", "-XDstringConcat=inline");

    private Compilation() {}

    static Map<String, byte[]> run(JavaCompiler javac, List<Unit> units, List<Path> classPath) throws IOException {
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            ClassFiles output = new ClassFiles(files);
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            List<Source> sources = units.stream().map(Source::new).toList();
            JavacTask task =
                    (JavacTask) javac.getTask(Writer.nullWriter(), output, diagnostics, OPTIONS, null, sources);
            // Step by step, since a task that has ended no longer knows its names.
            Iterable<? extends CompilationUnitTree> trees = task.parse();
            throwFirstError(diagnostics, error -> List.of());
            task.analyze();
            throwFirstError(diagnostics, error -> Names.knownAt(error, trees, task));
            task.generate();
            throwFirstError(diagnostics, error -> List.of());
            return output.written();
        }
    }

    private static void throwFirstError(
            DiagnosticCollector<JavaFileObject> diagnostics,
            Function<Diagnostic<? extends JavaFileObject>, List<String>> namesKnown) {
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                String complaint = found.getMessage(Locale.ROOT);
                throw found.getSource() instanceof Source source
                        ? source.unit.blame().of((int) found.getLineNumber(), complaint, namesKnown.apply(found))
                        : new WeirException("The Java compiler failed: " + complaint);
            }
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
