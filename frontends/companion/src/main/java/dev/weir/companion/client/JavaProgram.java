package dev.weir.companion.client;

import dev.weir.companion.server.CompanionMain;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A main class that serves its functions when {@code WEIR_MODE} is {@code companion}.
 *
 * @param java the path of the {@code java} command, or null for that of the engine's JVM
 */
public record JavaProgram(@Nullable String java, List<String> options, List<String> classpath, String mainClass)
        implements Program {
    /** Newer JVMs otherwise warn of what gRPC and Protobuf do. */
    private static final List<String> PERMISSIONS =
            List.of("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow");

    @Override
    public String name() {
        return mainClass;
    }

    @Override
    public ProcessBuilder command() {
        List<String> command = new ArrayList<>();
        command.add(Objects.requireNonNullElse(
                java, Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(PERMISSIONS);
        command.addAll(options);
        command.addAll(
                List.of("-cp", String.join(File.pathSeparator, classpath), CompanionMain.class.getName(), mainClass));
        return new ProcessBuilder(command);
    }
}
