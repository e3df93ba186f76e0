package dev.weir.testkit.explore;

import dev.weir.error.WeirException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How one run meets its script. A run starts on one worker and ends with an implied {@code end}, and a batch holds no
 * more than is left. So any list of moves is a schedule, which is what lets one shrink.
 */
public record Schedule(List<Move> moves) {
    /** One worker, all input at once, no crash. */
    public static final Schedule PLAIN = new Schedule(List.of());

    private static final Pattern FEED = Pattern.compile("(.+):(\\d{1,9})");
    private static final Pattern REPEAT = Pattern.compile("repeat=" + FEED.pattern());
    private static final Pattern WORKERS = Pattern.compile("workers=([1-9]\\d?)(?:@(\\d{1,9}))?");

    public Schedule {
        moves = List.copyOf(moves);
    }

    public static Schedule parse(String text) {
        return new Schedule(Pattern.compile("\\S+")
                .matcher(text)
                .results()
                .map(word -> parseMove(word.group()))
                .toList());
    }

    private static Move parseMove(String word) {
        Matcher repeat = REPEAT.matcher(word);
        if (repeat.matches()) {
            return new Move.Repeat(repeat.group(1), Integer.parseInt(repeat.group(2)));
        }
        Matcher feed = FEED.matcher(word);
        if (feed.matches()) {
            return new Move.Feed(feed.group(1), Integer.parseInt(feed.group(2)));
        }
        Matcher workers = WORKERS.matcher(word);
        if (workers.matches()) {
            int order = workers.group(2) == null ? 0 : Integer.parseInt(workers.group(2));
            return new Move.Workers(Integer.parseInt(workers.group(1)), order);
        }
        return Stream.of(Move.Action.values())
                .filter(action -> action.toString().equals(word))
                .findFirst()
                .orElseThrow(() -> new WeirException("A schedule has no move '" + word + "'. Use SOURCE:COUNT,"
                        + " repeat=SOURCE:COUNT, workers=COUNT or one of " + List.of(Move.Action.values()) + "."));
    }

    /** Refuses a schedule that was printed for another script. */
    public void checkLanes(Script script) {
        List<String> lanes = script.lanes().stream().map(Script.Lane::name).toList();
        List<String> retried = script.lanes().stream()
                .filter(script::mayRepeat)
                .map(Script.Lane::name)
                .toList();
        for (Move move : moves) {
            if (move instanceof Move.Repeat repeat && !retried.contains(repeat.lane())) {
                throw new WeirException(
                        "The schedule repeats '" + repeat.lane() + "', but the retried input is " + retried + ".");
            }
            if (move instanceof Move.Feed feed && !lanes.contains(feed.lane())) {
                throw new WeirException(
                        "The schedule feeds '" + feed.lane() + "', but input was sent only to " + lanes + ".");
            }
        }
    }

    Schedule then(List<? extends Move> more) {
        return replacing(moves.size(), moves.size(), more);
    }

    Schedule replacing(int from, int to, List<? extends Move> others) {
        List<Move> changed = new ArrayList<>(moves.subList(0, from));
        changed.addAll(others);
        changed.addAll(moves.subList(to, moves.size()));
        return new Schedule(changed);
    }

    @Override
    public String toString() {
        return moves.stream().map(Move::toString).collect(Collectors.joining(" "));
    }
}
