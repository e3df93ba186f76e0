package dev.weir.core.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RosterTest {
    private static final Now NOW = new Now(0, 0);
    private static final int MANY = 64;

    private List<String> names =
            List.copyOf(IntStream.range(0, MANY).mapToObj(Integer::toString).toList());
    private final Roster roster = new Roster(new Growing(), new Bookmarks(), true, false);
    private final List<Split> admitted = new ArrayList<>();

    @Test
    void onlyANewListHasRestingSplitsAskedAgain() throws IOException {
        assertThat(listAndPoll()).isEqualTo(MANY);
        assertThat(listAndPoll()).isZero();

        names = List.copyOf(new ArrayList<>(names));
        assertThat(listAndPoll()).isEqualTo(MANY);
    }

    @Test
    void aListThatCanChangeIsAlwaysNew() throws IOException {
        names = new ArrayList<>(names);
        listAndPoll();
        names.add("successor");

        assertThat(listAndPoll()).isEqualTo(MANY + 1);
    }

    @Test
    void theSameListBringsBackASplitThatHasEnded() throws IOException {
        listAndPoll();
        roster.notePolledOut(admitted.get(0));
        listAndPoll();
        roster.noteEnded(admitted.get(0));
        listAndPoll();

        assertThat(admitted).hasSize(MANY + 1);
    }

    /** Returns how many splits were asked. */
    private int listAndPoll() throws IOException {
        roster.list(split -> {
            admitted.add(split);
            roster.turns().add(split);
        });
        List<Split> asked = new ArrayList<>();
        roster.turns().poll(NOW, Long.MAX_VALUE, split -> {
            asked.add(split);
            split.caughtUp = true;
            return null;
        });
        return asked.size();
    }

    private final class Growing implements SourceReader<Object, Object> {
        @Override
        public List<String> splits() {
            return names;
        }

        @Override
        public boolean splitsGrow() {
            return true;
        }

        @Override
        public SplitReader<Object, Object> open(String split, Optional<Object> position) {
            throw new UnsupportedOperationException();
        }
    }
}
