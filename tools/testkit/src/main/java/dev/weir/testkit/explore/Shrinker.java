package dev.weir.testkit.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a failing schedule shorter and plainer for as long as it still fails. */
public final class Shrinker {
    private Shrinker() {}

    public static Schedule shrink(Schedule failing, Predicate<Schedule> fails) {
        Schedule best = failing;
        while (true) {
            Optional<Schedule> simpler =
                    simplerThan(best).stream().filter(fails).findFirst();
            if (simpler.isEmpty()) {
                return best;
            }
            best = simpler.get();
        }
    }

    /** The boldest come first. Each has fewer moves, or as many and a smaller number in one, so shrinking ends. */
    private static List<Schedule> simplerThan(Schedule schedule) {
        List<Move> moves = schedule.moves();
        List<Schedule> candidates = new ArrayList<>();
        for (int length = moves.size(); length > 0; length /= 2) {
            for (int from = 0; from + length <= moves.size(); from += length) {
                candidates.add(schedule.replacing(from, from + length, List.of()));
            }
        }
        for (int index = 0; index < moves.size(); index++) {
            for (Move plainer : plainerThan(moves.get(index))) {
                candidates.add(schedule.replacing(index, index + 1, List.of(plainer)));
            }
            if (index > 0
                    && moves.get(index - 1) instanceof Move.Feed first
                    && moves.get(index) instanceof Move.Feed second
                    && first.lane().equals(second.lane())) {
                Move joined = new Move.Feed(first.lane(), first.items() + second.items());
                candidates.add(schedule.replacing(index - 1, index + 1, List.of(joined)));
            }
        }
        return candidates;
    }

    private static List<Move> plainerThan(Move move) {
        if (move instanceof Move.Feed feed && feed.items() > 1) {
            return List.of(new Move.Feed(feed.lane(), feed.items() / 2), new Move.Feed(feed.lane(), feed.items() - 1));
        } else if (move instanceof Move.Repeat repeat && repeat.items() > 1) {
            return List.of(new Move.Repeat(repeat.lane(), repeat.items() - 1));
        } else if (move instanceof Move.Workers workers && workers.order() > 0) {
            return List.of(new Move.Workers(workers.count(), 0));
        } else if (move instanceof Move.Workers workers && workers.count() > 2) {
            return List.of(new Move.Workers(2, 0));
        }
        return List.of();
    }
}
