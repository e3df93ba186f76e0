package dev.weir.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NewTest extends CommandFixture {
    private static final List<Example> MAVEN_PROJECTS =
            Example.ALL.stream().filter(example -> example.spec() == null).toList();
    private static final Pattern TESTS_PASSED =
            Pattern.compile("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0(?!, Time)");

    private static final String ALL_PROJECTS = """
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <modelVersion>4.0.0</modelVersion>
              <groupId>com.example</groupId>
              <artifactId>all</artifactId>
              <version>1</version>
              <packaging>pom</packaging>
              <modules>%s</modules>
            </project>
            """;

    /** Maven is slow to start. So only the first project calls it as its README says, and the others share one call. */
    @Test
    void theCommandsInEachProjectsReadmeWork() throws IOException {
        for (Example example : MAVEN_PROJECTS) {
            shell("\"$WEIR\" new " + example.name() + " 'my " + example.name() + "'")
                    .exits(0);
            assertNoFileNamesTheCheckout(folder.resolve("my " + example.name()));
        }
        Example first = MAVEN_PROJECTS.get(0);
        List<Example> others = MAVEN_PROJECTS.subList(1, MAVEN_PROJECTS.size());
        write(
                "pom.xml",
                ALL_PROJECTS.formatted(others.stream()
                        .map(example -> "<module>my " + example.name() + "</module>")
                        .collect(Collectors.joining())));

        try {
            assertThat(followReadme(first, "").out()).containsPattern(TESTS_PASSED);

            String built = shell("mvn --batch-mode package").exits(0).out();
            assertThat(TESTS_PASSED.matcher(built).results()).hasSize(others.size());
            for (Example example : others) {
                followReadme(example, "mvn() { :; }");
            }
        } finally {
            removeFromMavenCache(folder.resolve("my " + first.name()).resolve("lib"));
        }
    }

    private Call.Result followReadme(Example example, String prelude) throws IOException {
        String project = "my " + example.name();
        String commands = lines(project + "/README.md").stream()
                .filter(line -> line.startsWith("    "))
                .filter(line -> !example.needsBroker() || !line.contains("weir run"))
                .collect(Collectors.joining("\n"));

        Call.Result result = shell(
                        "set -e; cd '" + project + "'; weir() { \"$WEIR\" \"$@\"; }; " + prelude + "\n" + commands)
                .exits(0);

        // Maven may leave an escape sequence at the start of the line after it.
        assertThat(result.err().lines())
                .as(project)
                .filteredOn(line -> line.matches(".*(Finished in|Stopped after|Resumed and stopped after) .*"))
                .hasSize(example.needsBroker() ? 0 : 2);
        return result;
    }

    @Test
    void aFolderThatHoldsAnythingIsRefused() throws IOException {
        write("project/.hidden", "mine");

        weir("new balances project").exits(2).says("not an empty folder");

        assertThat(Folders.tree(folder.resolve("project"))).hasSize(2);
    }

    private static void assertNoFileNamesTheCheckout(Path project) throws IOException {
        for (Path file : Folders.tree(project)) {
            if (Files.isRegularFile(file)) {
                assertThat(Files.readString(file, ISO_8859_1))
                        .doesNotContain(Checkout.ROOT.getFileName().toString());
            }
        }
    }

    /** Each build of Weir has a version of its own, so the copies would pile up. */
    private static void removeFromMavenCache(Path repository) {
        Path cache = Path.of(System.getProperty("localRepository"));
        List<Path> poms = Folders.tree(repository).stream()
                .filter(file -> file.toString().endsWith(".pom"))
                .toList();
        for (Path pom : poms) {
            Path cached = cache.resolve(repository.relativize(pom.getParent()));
            if (Files.exists(cached)) {
                Folders.delete(cached);
            }
        }
    }
}
