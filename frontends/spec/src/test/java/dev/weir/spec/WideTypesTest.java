package dev.weir.spec;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WideTypesTest extends SpecFixture {
    private static final String TEXT = """
            types:
              reading: {type: object, properties: {%1$s}}
            topics:
              readings: {schema: {value: {type: reading}}, file: {path: "${input}"}}
              sums: {schema: {value: {type: string}}, file: {path: "${output}"}}
            services:
              add:
                sources: [{id: readings}]
                states:
                  totals:
                    type: keyed-state
                    properties: {key: {type: u64}, value: {type: arrow-row, properties: {%1$s}}}
                partition:
                  assign-key:
                    run: long key(Reading reading) { return reading.f1(); }
                  update-state:
                    run: |
                      String add(Reading reading) {
                        var row = totals();
                        row.f252 += reading.f252();
                        row.update();
                        return "" + row.f252;
                      }
                sinks: [{id: sums}]
            """;

    @Test
    void theWidestTypeMayHoldNothingButLongs() throws Exception {
        String line = "{" + fields(252, "\"f%1$d\": %1$d") + "}\n";
        Path output = folder.resolve("sums.txt");

        run(specWith(252), Map.of("input", write("readings.jsonl", line + line), "output", output));

        assertThat(Files.readAllLines(output)).containsExactly("252", "504");
    }

    @Test
    void aWiderOneIsRefusedWithTheLimit() {
        assertThatThrownBy(() -> specWith(253)).hasMessageContaining("can have 252 properties, but this one has 253");
    }

    private static Spec specWith(int properties) {
        return yaml(TEXT.formatted(fields(properties, "f%d: {type: u64}")));
    }

    private static String fields(int count, String format) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(joining(", "));
    }
}
