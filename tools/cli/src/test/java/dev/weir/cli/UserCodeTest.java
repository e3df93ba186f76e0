package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class UserCodeTest extends CommandFixture {
    @Test
    void compileErrorsLookAsJavacShowsThem() throws IOException {
        writePipeline("Wrong", "int number = \"text\";\n");

        weir("run Wrong.java")
                .exits(1)
                .says("Wrong.java:3: error: incompatible types", "int number = \"text\";\n             ^\n", "1 error");
    }

    @Test
    void aSourceFileUsesItsNeighboursAndTheClassPath() throws IOException {
        jar("lib.jar", write("lib/Shout.java", """
                public class Shout { public static String of(String text) { return text + "!"; } }
                """).toString());
        write("Greeting.java", "class Greeting { static String text() { return \"hello\"; } }");
        writePipeline("Greet", printing("Shout.of(Greeting.text())"));

        assertThat(weir("run Greet.java --classpath lib.jar").exits(0).out()).isEqualTo("hello!\n");
        assertThat(folder.resolve(".weir/Greet")).isDirectory();
    }

    @Test
    void aJarRunsItsOneDataflowOrTheOneInItsManifest() throws IOException {
        String first = writePipeline("First", printing("\"first\"")).toString();
        String second = writePipeline("Second", printing("\"second\"")).toString();
        jar("one.jar", first);
        jar("two.jar", first, second);
        jar("none.jar", write("Plain.java", "class Plain {}").toString());

        assertThat(weir("run one.jar").exits(0).out()).isEqualTo("first\n");
        weir("run none.jar").exits(2).says("no class that implements dev.weir.Dataflow");
        weir("run two.jar").exits(2).says("First, Second", "Weir-Dataflow");

        tool(
                "jar",
                "-u",
                "-f",
                path("two.jar"),
                "-m",
                write("manifest", "Weir-Dataflow: Second\n").toString());
        assertThat(weir("run two.jar").exits(0).out()).isEqualTo("second\n");
    }

    @Test
    void aFileThatIsNoJarIsRefused() throws IOException {
        write("text.jar", "text");

        weir("run text.jar").exits(2).says("text.jar is not a jar");
    }

    @Test
    void anExceptionInDefineNamesItsLine() throws IOException {
        writePipeline("Throws", "List.of().get(0);\n");

        Call.Result result =
                weir("run Throws.java").exits(1).says("IndexOutOfBounds", "at Throws.define(Throws.java:3)");

        assertThat(result.err()).hasLineCount(2);
    }

    private static String printing(String expression) {
        return "p.of(\"in\", List.of(" + expression + ")).as(String.class).writeTo(\"out\", ConsoleSink.lines());\n";
    }

    private void jar(String name, String... sources) {
        String classes = path(name + "-classes");
        for (String source : sources) {
            tool("javac", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
        }
        tool("jar", "-c", "-f", path(name), "-C", classes, ".");
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
