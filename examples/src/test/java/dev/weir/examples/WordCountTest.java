package dev.weir.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Options;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordCountTest {
    @TempDir
    Path folder;

    @Test
    void countsWordsWhateverTheirCase() throws Exception {
        assertThat(count("The river, the weir.", "", "THE RIVER"))
                .containsExactlyInAnyOrder(line("the", 3), line("river", 2), line("weir", 1));
    }

    @Test
    void wordsAreLettersAndDigitsOfAnyScript() throws Exception {
        assertThat(count("Река_42🌊𐐀𐐁 ÉCLUSE"))
                .containsExactlyInAnyOrder(line("река", 1), line("42", 1), line("𐐨𐐩", 1), line("écluse", 1));
    }

    private List<String> count(String... lines) throws IOException, InterruptedException {
        Path input = Files.write(folder.resolve("input.txt"), List.of(lines));
        Path output = folder.resolve("output.jsonl");
        Weir.run(
                new WordCount(),
                Options.stateIn(folder.resolve("state"))
                        .parameter("input", input.toString())
                        .parameter("output", output.toString()));
        return Files.readAllLines(output);
    }

    private static String line(String word, long count) {
        return "{\"word\":\"" + word + "\",\"count\":" + count + "}";
    }
}
