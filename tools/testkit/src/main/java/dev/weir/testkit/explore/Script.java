package dev.weir.testkit.explore;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A simulation's input: acts, between which the wall clock moves. Within an act only each lane's own order is fixed. */
public final class Script {
    /** One split of a source; the first has the source's name. */
    public record Lane(String source, int split) {
        public String name() {
            return split == 0 ? source : source + "/" + split;
        }
    }

    /** @param pause how far the clock moves before it */
    public record Act(Duration pause, Map<Lane, List<Object>> items) {}

    private final List<Act> acts = new ArrayList<>();
    private final Set<String> retriedSources = new HashSet<>();

    public Script() {
        advanceClock(Duration.ZERO);
    }

    public void add(Lane lane, List<?> items) {
        acts.get(acts.size() - 1)
                .items()
                .computeIfAbsent(lane, unused -> new ArrayList<>())
                .addAll(items);
    }

    public void markRetried(String source) {
        retriedSources.add(source);
    }

    boolean mayRepeat(Lane lane) {
        return retriedSources.contains(lane.source());
    }

    public void advanceClock(Duration pause) {
        acts.add(new Act(pause, new LinkedHashMap<>()));
    }

    public void append(Script other) {
        for (int index = 0; index < other.acts.size(); index++) {
            Act act = other.acts.get(index);
            if (index > 0) {
                advanceClock(act.pause());
            }
            act.items().forEach(this::add);
        }
    }

    public List<Act> acts() {
        return Collections.unmodifiableList(acts);
    }

    public List<Lane> lanes() {
        return acts.stream()
                .flatMap(act -> act.items().keySet().stream())
                .distinct()
                .toList();
    }

    /** The number of elements and watermarks. */
    public int size() {
        return acts.stream()
                .flatMap(act -> act.items().values().stream())
                .mapToInt(List::size)
                .sum();
    }
}
