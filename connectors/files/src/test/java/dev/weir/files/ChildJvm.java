package dev.weir.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;

/** Runs a test's main class in a process of its own. */
final class ChildJvm {
    private ChildJvm() {}

    /** Returns all that it printed. */
    static String run(Class<?> main, String argument) throws IOException, InterruptedException {
        return run(System.getProperty("java.class.path"), main, argument);
    }

    static String run(String classPath, Class<?> main, String argument) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(java, "-cp", classPath, main.getName(), argument)
                .redirectErrorStream(true)
                .start();
        String printed = new String(child.getInputStream().readAllBytes(), UTF_8);
        child.waitFor();
        return printed;
    }
}
