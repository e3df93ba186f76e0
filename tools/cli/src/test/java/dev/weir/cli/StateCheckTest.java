package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StateCheckTest extends CommandFixture {
    private static String counting(String step) {
        return "p.of(\"words\", List.of(\"a\")).keyBy((String word) -> word).count(\"" + step + "\");";
    }

    @Test
    void itTellsWhatAChangedPipelineWouldDoAndChangesNothing() throws IOException {
        writePipeline("Words", counting("seen"));
        weir("run Words.java").exits(0);
        Path head = folder.resolve(".weir/Words/weir.head");
        byte[] before = Files.readAllBytes(head);

        writePipeline("Words", counting("counts"));
        Call.Result refused =
                weir("state check Words.java").exits(1).says("p.upgrades().renameStep(\"seen\", \"counts\");");
        writePipeline("Words", counting("counts") + "p.upgrades().renameStep(\"seen\", \"counts\");");
        Call.Result fitting = weir("state check Words.java").exits(0).says("fits this pipeline", "has finished");

        assertThat(refused.out()).contains("refused   seen", "new       counts");
        assertThat(fitting.out())
                .contains("upgraded  counts", "It is renamed from 'seen'.", "kept      weir_source_words");
        assertThat(head).hasBinaryContent(before);
    }
}
