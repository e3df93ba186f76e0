package dev.weir.testkit.explore;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A place in a script.
 *
 * @param act the act under way; the number of acts once the input has ended
 * @param left how many items each lane has yet to give in that act, if any
 */
public record Cue(Script script, int act, Map<Script.Lane, Integer> left) {
    public static Cue startOf(Script script) {
        return startOf(script, 0);
    }

    private static Cue startOf(Script script, int act) {
        Map<Script.Lane, Integer> left = new LinkedHashMap<>();
        if (act < script.acts().size()) {
            script.acts().get(act).items().forEach((lane, items) -> left.put(lane, items.size()));
            left.values().removeIf(count -> count == 0);
        }
        return new Cue(script, act, left);
    }

    public boolean hasEnded() {
        return act == script.acts().size();
    }

    public boolean hasNextAct() {
        return act + 1 < script.acts().size();
    }

    public Cue nextAct() {
        return startOf(script, act + 1);
    }

    /** A lane's next items, at most {@code count}. */
    public List<Object> next(Script.Lane lane, int count) {
        Integer remaining = left.get(lane);
        if (remaining == null) {
            return List.of();
        }
        List<Object> items = requireNonNull(script.acts().get(act).items().get(lane));
        int from = items.size() - remaining;
        return items.subList(from, from + Math.min(count, remaining));
    }

    /** The items that a lane has given last in this act, at most {@code count}. */
    public List<Object> previous(Script.Lane lane, int count) {
        List<Object> items =
                hasEnded() ? List.of() : script.acts().get(act).items().getOrDefault(lane, List.of());
        int to = items.size() - left.getOrDefault(lane, 0);
        return items.subList(Math.max(0, to - count), to);
    }

    public Cue after(Script.Lane lane, int count) {
        Map<Script.Lane, Integer> rest = new LinkedHashMap<>(left);
        rest.computeIfPresent(lane, (unused, remaining) -> remaining > count ? remaining - count : null);
        return new Cue(script, act, rest);
    }

    /** The move that follows once no lane has anything left. */
    Move.Action closingMove() {
        return hasNextAct() ? Move.Action.CLOCK : Move.Action.END;
    }
}
