package dev.weir.testkit.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Draws schedules of a script at random. */
public final class Sampler {
    private static final int MAX_WORKERS = 4;
    private static final int ORDERS = 1000;

    private final Script script;
    private final int crashes;
    private final SplittableRandom random;

    public Sampler(Script script, int crashes, long seed) {
        this.script = script;
        this.crashes = crashes;
        this.random = new SplittableRandom(seed);
    }

    public Schedule next() {
        List<Move> moves = new ArrayList<>(List.of(machine()));
        List<Move> arrivals = arrivals();
        Set<Integer> crashAfter =
                random.ints(crashes, 0, arrivals.size()).boxed().collect(Collectors.toSet());
        int commitOneIn = 1 + random.nextInt(4);
        for (int index = 0; index < arrivals.size(); index++) {
            moves.add(arrivals.get(index));
            if (crashAfter.contains(index)) {
                moves.add(oneOf(Move.Action.CRASHES));
                moves.add(machine());
            } else if (random.nextInt(commitOneIn) == 0) {
                moves.add(Move.Action.COMMIT);
            }
        }
        return new Schedule(moves);
    }

    private List<Move> arrivals() {
        // Each power of two is as likely as the next, so that some runs have single events and others large batches.
        int largestBatch = 1 << random.nextInt(Integer.SIZE - Integer.numberOfLeadingZeros(script.size() | 1));
        List<Move> arrivals = new ArrayList<>();
        for (Cue cue = Cue.startOf(script); !cue.hasEnded(); cue = cue.nextAct()) {
            while (!cue.left().isEmpty()) {
                Script.Lane lane = oneOf(List.copyOf(cue.left().keySet()));
                int count = cue.next(lane, 1 + random.nextInt(largestBatch)).size();
                arrivals.add(new Move.Feed(lane.name(), count));
                cue = cue.after(lane, count);
                if (script.mayRepeat(lane) && random.nextBoolean()) {
                    arrivals.add(new Move.Repeat(lane.name(), 1 + random.nextInt(Move.Repeat.REACH)));
                }
            }
            arrivals.add(cue.closingMove());
        }
        return arrivals;
    }

    private Move machine() {
        return new Move.Workers(1 + random.nextInt(MAX_WORKERS), random.nextInt(ORDERS));
    }

    private <T> T oneOf(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
