package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.function.Output;
import dev.weir.function.SideInput;
import dev.weir.function.StatefulFunction;
import dev.weir.state.SideMap;
import dev.weir.store.Disk;
import dev.weir.store.DiskFile;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What only the embedded engine can show of these operators: the size of commits, and a request to finish. */
class TopAndSideInputTest {
    private static final SideInput<String, String> KNOWN = SideInput.of("known", String.class, String.class);

    private final Simulator simulator = Fixtures.simulator(1);

    static final class Recognize extends StatefulFunction<String, String, Boolean> {
        private final SideMap<String, String> known = sideInput(KNOWN);

        @Override
        protected void onEvent(String key, String word, Output<Boolean> out) {
            out.emit(known.containsKey(word));
        }
    }

    @Test
    void aValueThatDoesNotMakeTheListWritesNothing() throws IOException {
        String padding = new BigInteger(40_000, new Random(1)).toString(36);
        Script.Ordered<String> words = new Script.Ordered<>(String.class, List.of("b" + padding));
        SimulatedRun run = Fixtures.start(
                simulator,
                (p, params) -> p.read("words", words).keyBy(word -> "all").top("first", 1, String::compareTo));
        run.settle();
        long before = storedBytes();
        words.add(List.of("c" + padding));
        run.settle();
        assertThat(storedBytes() - before).isLessThan(padding.length() / 10);
        words.add(List.of("a" + padding));
        run.settle();
        assertThat(storedBytes() - before).isGreaterThan(padding.length() / 2);
    }

    @Test
    void finishingDuringTheWaitForASideInputLeavesTheMainSourceUnread() {
        Script.Ordered<String> words = new Script.Ordered<>(String.class, List.of("a"));
        Script.Ordered<String> known = new Script.Ordered<>(String.class, List.of("a", "b"));
        SimulatedRun run = Fixtures.start(
                simulator,
                (p, params) -> p.read("words", words)
                        .keyBy(word -> word)
                        .withSideInput(KNOWN, p.read("known", known).keyBy(word -> word))
                        .process("recognize", Recognize::new));
        assertThat(run.settle().recordsRead()).isEqualTo(2);
        assertThat(run.finish().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(words.polled()).isZero();
    }

    private long storedBytes() throws IOException {
        Path folder = Path.of("state");
        long bytes = 0;
        for (String name : simulator.disk().list(folder)) {
            try (DiskFile file = simulator.disk().open(folder.resolve(name), Disk.Access.READ)) {
                bytes += file.size();
            }
        }
        return bytes;
    }
}
