package dev.weir.companion.client;

import dev.weir.companion.server.CompanionMain;
import dev.weir.core.jvm.Jvm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A main class that serves its functions when {@code WEIR_MODE} is {@code companion}.
 *
 * @param java the path of the {@code java} command, or null for that of the engine's JVM
 */
public record JavaProgram(@Nullable String java, List<String> options, List<String> classpath, String mainClass)
        implements Program {
    @Override
    public String name() {
        return mainClass;
    }

    @Override
    public ProcessBuilder command() {
        ProcessBuilder command = Jvm.command(java, options, classpath, CompanionMain.class.getName());
        command.command().add(mainClass);
        return command;
    }
}
