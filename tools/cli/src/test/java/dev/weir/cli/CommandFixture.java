package dev.weir.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A working folder in which a test calls the real command. */
abstract class CommandFixture {
    @TempDir
    Path folder;

    /** Arguments are separated by spaces. */
    ProcessBuilder command(String arguments) {
        List<String> words = new ArrayList<>(List.of(Checkout.LAUNCHER.toString()));
        words.addAll(List.of(arguments.split(" ", -1)));
        return new ProcessBuilder(words).directory(folder.toFile());
    }

    Call.Result weir(String arguments) {
        return Call.run(command(arguments));
    }

    /** Runs a shell script in which {@code $WEIR} is the launcher. */
    Call.Result shell(String script) throws IOException {
        ProcessBuilder shell =
                new ProcessBuilder("sh", write("script.sh", script).toString());
        shell.environment().put("WEIR", Checkout.LAUNCHER.toString());
        return Call.run(shell.directory(folder.toFile()));
    }

    Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    /** Zero if there is no such file. */
    long size(String name) {
        return folder.resolve(name).toFile().length();
    }

    /** Writes {@code <name>.java}, in which {@code body} starts on line 3. */
    Path writePipeline(String name, String body) throws IOException {
        return write(
                name + ".java",
                "import dev.weir.*; import dev.weir.files.*; import java.util.*;\n"
                        + "public class " + name + " implements Dataflow {"
                        + " public void define(Pipeline p, Parameters params) {\n"
                        + body + "}}\n");
    }
}
