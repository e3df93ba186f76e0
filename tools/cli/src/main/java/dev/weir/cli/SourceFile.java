package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.util.JavacTask;
import dev.weir.Dataflow;
import dev.weir.error.WeirException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a {@code .java} file in memory, with whatever it uses of the source tree that it lies in. */
final class SourceFile {
    private static final List<String> OPTIONS = List.of("-g", "-parameters", "-proc:none", "-Xprefer:source");

    private SourceFile() {}

    /** Returns the dataflow that has the file's name, or else the only one in it. */
    static Class<? extends Dataflow> load(Path file, UserClasses classes, Terminal terminal) throws IOException {
        List<Class<? extends Dataflow>> found = new ArrayList<>();
        for (String name : compile(file, classes, terminal)) {
            classes.dataflow(name).ifPresent(found::add);
        }
        for (Class<? extends Dataflow> dataflow : found) {
            if (file.endsWith(dataflow.getSimpleName() + ".java")) {
                return dataflow;
            }
        }
        return UserClasses.only(found, file, "Give the one to run the name of the file.");
    }

    /** Returns the names of the classes in the file itself. */
    private static List<String> compile(Path file, UserClasses classes, Terminal terminal) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new WeirException("This Java has no compiler for " + file + ". Use a JDK, or run a jar.");
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            JavaFileObject source = files.getJavaFileObjects(file).iterator().next();
            List<Path> classPath = new ArrayList<>(ClassPath.own());
            classPath.addAll(classes.libraries());
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourceRoots(file, packageOf(source, javac)));

            InMemory output = new InMemory(files, source, classes);
            StringWriter messages = new StringWriter();
            boolean compiled = javac.getTask(messages, output, null, OPTIONS, null, List.of(source))
                    .call();
            messages.toString().lines().forEach(terminal::tell);
            if (!compiled) {
                throw new WeirException(file + " does not compile.");
            }
            return output.declaredInSource;
        }
    }

    private static String packageOf(JavaFileObject source, JavaCompiler javac) throws IOException {
        JavacTask parser = (JavacTask) javac.getTask(Writer.nullWriter(), null, null, OPTIONS, null, List.of(source));
        ExpressionTree name = parser.parse().iterator().next().getPackageName();
        return name == null ? "" : name.toString();
    }

    /** The top of the file's source tree, if its folders match its package. */
    private static List<Path> sourceRoots(Path file, String packageName) {
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        if (packageName.isEmpty()) {
            return List.of(folder);
        }
        Path packageFolders = Path.of(packageName.replace('.', '/'));
        return folder.endsWith(packageFolders)
                ? List.of(folder.resolve("../".repeat(packageFolders.getNameCount()))
                        .normalize())
                : List.of();
    }

    /** Hands the compiler's class files to the class loader. */
    private static final class InMemory extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final List<String> declaredInSource = new ArrayList<>();
        private final JavaFileObject source;
        private final UserClasses classes;

        InMemory(StandardJavaFileManager files, JavaFileObject source, UserClasses classes) {
            super(files);
            this.source = source;
            this.classes = classes;
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject origin) {
            if (source.equals(origin)) {
                declaredInSource.add(className);
            }
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.add(className, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
