package dev.weir.core.jvm;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds this JVM's classes, and makes commands that start another JVM. */
public final class Jvm {
    /** Newer JVMs otherwise warn of what gRPC, Protobuf, DuckDB and Arrow do. */
    private static final List<String> PERMISSIONS =
            List.of("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow");

    /** Every executable jar or war of Spring Boot holds it. It runs any main class among the nested jars. */
    private static final String BOOT_LAUNCHER = "org.springframework.boot.loader.launch.PropertiesLauncher";

    private Jvm() {}

    /** @param java the path of the {@code java} command, or null for that of this JVM */
    public static ProcessBuilder command(
            @Nullable String java, List<String> options, List<String> classPath, String mainClass) {
        List<String> command = new ArrayList<>();
        command.add(Objects.requireNonNullElse(
                java, Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(PERMISSIONS);
        command.addAll(options);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), mainClass));
        return new ProcessBuilder(command);
    }

    /** Runs a class of this JVM, with all that its loader sees. */
    public static ProcessBuilder command(List<String> options, Class<?> main) {
        List<String> classPath =
                classPathOf(main.getClassLoader()).stream().map(Path::toString).toList();
        if (!String.valueOf(main.getProtectionDomain().getCodeSource()).contains("nested:")) {
            return command(null, options, classPath, main.getName());
        }
        List<String> launching = new ArrayList<>(options);
        launching.addAll(List.of("-Dloader.main=" + main.getName(), "-Dloader.path=WEB-INF/lib"));
        return command(null, launching, classPath, BOOT_LAUNCHER);
    }

    /** The class path, and the jars and folders that a loader and its parents add to it. */
    public static List<Path> classPathOf(ClassLoader last) {
        List<Path> entries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            entries.add(Path.of(entry));
        }
        for (ClassLoader loader = last; loader != null; loader = loader.getParent()) {
            for (URL url : loader instanceof URLClassLoader jars ? jars.getURLs() : new URL[0]) {
                if (url.getProtocol().equals("file")) {
                    entries.add(Path.of(URI.create(url.toString())));
                }
            }
        }
        return entries.stream().filter(Files::exists).toList();
    }
}
