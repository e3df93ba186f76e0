package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("it breaks the sources for a moment")
class LauncherTest extends CommandFixture {
    @Test
    void twoFirstCallsShareOneBuildAndKeepItOffStandardOutput() {
        for (Call.Result call : Checkout.FIRST_CALLS) {
            assertThat(call.exits(0).out()).matches("weir \\d\\S+\n");
        }
        assertThat(Checkout.FIRST_CALLS)
                .filteredOn(call -> call.err().contains("Building"))
                .hasSize(1);
        assertThat(weir("--version").err()).doesNotContain("Building");
    }

    @Test
    void aChangedSourceIsBuiltAndAFailedBuildLeavesTheLastOne() throws IOException {
        Path broken = Checkout.ROOT.resolve("examples/src/main/java/Broken.java");
        try {
            Files.writeString(broken, "class Broken {");
            assertThat(weir("--version")
                            .exits(1)
                            .says("Broken.java", "The build failed.")
                            .out())
                    .isEmpty();
        } finally {
            Files.delete(broken);
        }
        assertThat(weir("--version").exits(0).err()).doesNotContain("Building");
    }

    @Test
    void worksThroughLinksAndWithAnyFileNameInTheCLocale() throws IOException {
        Call.Result result = shell("""
                mkdir 'my bin' && ln -s "$WEIR" 'my bin/first' && ln -s first 'my bin/weir'
                echo 'Река река écluse' > 'два слова.txt'
                LC_ALL=C 'my bin/weir' run word-count 'input=два слова.txt'
                status=$?; rm -r 'my bin' 'два слова.txt'; exit $status
                """);

        assertThat(result.exits(0).out()).isEqualTo("река\t2\nécluse\t1\n");
    }

    @Test
    void javaOptionsOverrideTheHeapAndTheCollector() throws IOException {
        Call.Result result =
                shell("WEIR_JAVA_OPTS='-Xmx64m -XX:+UseSerialGC -XX:+PrintCommandLineFlags' \"$WEIR\" --version");

        result.exits(0).says("MaxHeapSize=67108864", "+UseSerialGC");
        assertThat(result.out()).hasLineCount(1);
    }

    @Test
    void commandsThatOnlyReadStateGetTheSerialCollector() throws IOException {
        shell("WEIR_JAVA_OPTS=-XX:+PrintCommandLineFlags \"$WEIR\" state list --help")
                .exits(0)
                .says("+UseSerialGC");
    }

    @Test
    void flightRecorderWorksWithTheClassArchive() throws IOException {
        write("in.txt", "one");

        shell("WEIR_JAVA_OPTS=-XX:StartFlightRecording=filename=run.jfr \"$WEIR\" run word-count input=in.txt")
                .exits(0);

        assertThat(folder.resolve("run.jfr")).isNotEmptyFile();
    }

    @Test
    void aWrongJavaHomeIsNamed() throws IOException {
        shell("JAVA_HOME=nowhere \"$WEIR\" --version").exits(1).says("JAVA_HOME is nowhere");
    }
}
