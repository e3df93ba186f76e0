package dev.weir.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProcessionTest {
    private static final int MANY = 5000;

    private final Procession procession = new Procession(true);
    private final List<String> asked = new ArrayList<>();

    @Test
    void splitsThatAreCaughtUpAreNotAskedForEachChunkOfALaterOne() throws IOException {
        add(MANY);
        for (int poll = 0; poll < 100; poll++) {
            pollAt(Duration.ofMillis(poll));
        }
        assertThat(asked).hasSize(MANY + 100);
    }

    @Test
    void theyAreAskedAgainAfterTheirRest() throws IOException {
        add(MANY);
        pollAt(Duration.ZERO);
        pollAt(Duration.ofMillis(500));
        assertThat(asked).hasSize(MANY + 2);
        asked.clear();
        pollAt(Duration.ofNanos(procession.restNanos()));
        assertThat(asked).hasSize(MANY + 1);
    }

    @Test
    void aListingEndsTheirRest() throws IOException {
        List<String> names = add(MANY);
        pollAt(Duration.ZERO);
        asked.clear();
        procession.reorder(names);
        pollAt(Duration.ZERO);
        assertThat(asked).isEqualTo(names);
    }

    @Test
    void aFewNeverRest() throws IOException {
        add(2);
        pollAt(Duration.ZERO);
        pollAt(Duration.ZERO);
        assertThat(asked).containsExactly("0", "1", "last", "0", "1", "last");
    }

    /** Adds splits that are caught up, and after them one that is not. */
    private List<String> add(int caughtUp) {
        List<String> names = new ArrayList<>();
        IntStream.range(0, caughtUp).forEach(number -> names.add(Integer.toString(number)));
        names.add("last");
        names.forEach(name -> procession.add(new Split(name, null)));
        return names;
    }

    private void pollAt(Duration time) throws IOException {
        procession.poll(new Now(time.toMillis(), time.toNanos()), Long.MAX_VALUE, split -> {
            asked.add(split.name);
            split.caughtUp = !split.name.equals("last");
            return null;
        });
    }
}
