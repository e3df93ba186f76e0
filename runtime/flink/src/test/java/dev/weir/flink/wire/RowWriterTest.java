package dev.weir.flink.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.codec.ByteReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowWriterTest {
    private final RowWriter writer = new RowWriter();

    @Test
    void aTextThatComesAgainTakesTwoBytesAndIsReadAsOneString() {
        writer.writeString("Åland");
        int first = writer.size();
        writer.writeString(String.join("", "Å", "land"));

        assertThat(writer.size() - first).isEqualTo(2);
        List<String> read = readAll();
        assertThat(read).containsExactly("Åland", "Åland");
        assertThat(read.get(1)).isSameAs(read.get(0));
    }

    @Test
    void textsSurviveSharingASlotAndRowsThatAreTakenBack() {
        Random random = new Random(1);
        List<String> shapes = List.of("", "%d", "\ud83d%d", "%04d and an end that all of these have in common");
        List<String> kept = new ArrayList<>();
        for (int row = 0; row < 20_000; row++) {
            String text = shapes.get(random.nextInt(shapes.size())).formatted(random.nextInt(1 + row % 3_000));
            int start = writer.size();
            writer.writeString(text);
            if (random.nextInt(500) == 0) {
                writer.truncate(start);
                writer.writeString(text);
            }
            kept.add(text);
        }

        assertThat(readAll()).isEqualTo(kept);
    }

    private List<String> readAll() {
        RowReader reader = new RowReader(new ByteReader(writer.toByteArray()), writer.size());
        List<String> texts = new ArrayList<>();
        while (reader.hasRemaining()) {
            texts.add(reader.readString());
        }
        return texts;
    }
}
