package dev.weir.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.core.plan.Node;
import dev.weir.error.ParameterException;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestRunner;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadingTest extends SpecFixture {
    private static final String SPEC = """
            {parameters = {suffix = "${suffix:}"};
             topics = {in = {schema = {value = {type = string}}}; out = {schema = {value = {type = string}}}};
             services = {shout = {sources = [{id = in}]; sinks = [{id = out}]; transforms = [
               {operator = filter; run = "static boolean some(String text) { return !text.isEmpty(); }"};
               {operator = map; run = "import static java.util.Locale.ROOT;
                 String shout(String text) { return text.toUpperCase(ROOT) + \\"${suffix}\\" + parameter(\\"suffix\\"); }"};
             ]}}}
            """;

    @Test
    void aParameterReachesCodeOnlyAsAValue() {
        Spec spec = Spec.parse("a.yson", SPEC);

        assertThat(shouted(spec, "\" + 1 + \"")).containsExactly("A${suffix}\" + 1 + \"");
        assertThatThrownBy(() -> plan(spec, Map.of("sufix", "!")))
                .isInstanceOf(ParameterException.class)
                .hasMessageContaining("It takes suffix.");
    }

    @Test
    void compiledCodeIsKeptUntilTheSpecChangesOrTheCacheIsDamaged() throws IOException {
        Path kept = folder.resolve("a.yson.zip");
        cached(SPEC);
        Files.setLastModifiedTime(kept, FileTime.fromMillis(0));

        assertThat(shouted(cached(SPEC), "")).containsExactly("A${suffix}");
        assertThat(Files.getLastModifiedTime(kept).toMillis()).isZero();

        String changed = SPEC.replace("toUpperCase", "toLowerCase");
        assertThat(shouted(cached(changed), "")).containsExactly("a${suffix}");

        Files.write(kept, Arrays.copyOf(Files.readAllBytes(kept), (int) Files.size(kept) / 2));
        assertThat(shouted(cached(changed), "")).containsExactly("a${suffix}");
    }

    private Spec cached(String text) throws IOException {
        return Spec.read("a.yson", new ByteArrayInputStream(text.getBytes(UTF_8)), folder);
    }

    private static List<String> shouted(Spec spec, String suffix) {
        try (TestJob job = TestRunner.simulated().start(spec, options -> options.parameter("suffix", suffix))) {
            return texts(job.send("in", "", "a"), "out");
        }
    }

    @ParameterizedTest
    @CsvSource({"shuffle.yson, db", "url-downloader.yson, output", "top-words.yaml, output"})
    void noStepIsNamedByALineOfWeirsOwnCode(String example, String target) throws Exception {
        Spec spec = Spec.read(CHECKOUT.resolve("examples/src/specs").resolve(example));
        Map<String, String> parameters =
                Map.of("input", "in", target, folder.resolve("out.db").toString());

        assertThat(plan(spec, parameters).nodes()).extracting(Node::name).noneMatch(name -> name.contains(".java"));
    }
}
