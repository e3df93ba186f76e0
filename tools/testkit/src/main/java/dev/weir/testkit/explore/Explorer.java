package dev.weir.testkit.explore;

import dev.weir.error.WeirException;
import dev.weir.testkit.explore.Move.Action;
import dev.weir.testkit.explore.Move.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Tries all schedules of a small script, shortest first, apart from those that cannot differ.
 *
 * <p>A schedule grows by one commit at a time: a batch from one lane, perhaps with repeats, or from each of two, and
 * then the commit or a crash around it.
 * Each schedule is run to the end of the input. But of those that reach the same stored state and output, at
 * the same place in the script, on the same machine and with as many crashes to come, only the first grows further. That
 * turns a number of runs that is exponential in a lane's length into one that is quadratic.
 */
public final class Explorer {
    public static final int MAX_ITEMS = 12;
    public static final int MAX_RUNS = 50_000;

    /** Workers meet only at the stages of a wave, so their turns differ in who is ahead. Three divide keys anew. */
    private static final List<Workers> MACHINES =
            List.of(Workers.ONE, new Workers(2, 0), new Workers(2, 1), new Workers(3, 2));

    /** @param committed equal for runs that have stored and delivered the same */
    public record Position(Cue cue, Object committed) {}

    private record Situation(Position position, int machine, int crashesLeft) {}

    private record Branch(Schedule schedule, Situation situation) {}

    private final Function<Schedule, Position> trial;
    private final Set<Situation> seen = new HashSet<>();
    private final ArrayDeque<Branch> open = new ArrayDeque<>();
    private int runs;

    private Explorer(Function<Schedule, Position> trial) {
        this.trial = trial;
    }

    /**
     * Returns the number of runs.
     *
     * @param trial runs a schedule to the end, throws if that fails, and says where its own moves had led
     */
    public static int explore(int crashes, Function<Schedule, Position> trial) {
        Explorer explorer = new Explorer(trial);
        for (int machine = 0; machine < MACHINES.size(); machine++) {
            explorer.visit(new Schedule(List.of(MACHINES.get(machine))), machine, crashes);
        }
        while (!explorer.open.isEmpty()) {
            explorer.grow(explorer.open.removeFirst());
        }
        return explorer.runs;
    }

    private void grow(Branch branch) {
        Situation from = branch.situation();
        for (List<Move> arrival : arrivals(from.position().cue())) {
            Schedule fed = branch.schedule().then(arrival);
            visit(fed.then(List.of(Action.COMMIT)), from.machine(), from.crashesLeft());
            // A crash loses or keeps whole commits, so one batch in flight shows all that two would.
            if (from.crashesLeft() > 0 && arrival.size() == 1) {
                int next = (from.machine() + 1) % MACHINES.size();
                for (Action crash : Action.CRASHES) {
                    visit(fed.then(List.of(crash, MACHINES.get(next))), next, from.crashesLeft() - 1);
                }
            }
        }
    }

    private static List<List<Move>> arrivals(Cue cue) {
        if (cue.left().isEmpty()) {
            return cue.hasEnded() ? List.of() : List.of(List.of(cue.closingMove()));
        }
        List<List<Move>> arrivals = new ArrayList<>();
        List<Move> ofEarlierLanes = new ArrayList<>();
        cue.left().forEach((lane, left) -> {
            List<Move.Feed> batches = IntStream.rangeClosed(1, left)
                    .mapToObj(count -> new Move.Feed(lane.name(), count))
                    .toList();
            for (Move batch : batches) {
                arrivals.add(List.of(batch));
                if (cue.script().mayRepeat(lane)) {
                    arrivals.add(List.of(batch, new Move.Repeat(lane.name(), Move.Repeat.REACH)));
                }
                ofEarlierLanes.forEach(other -> arrivals.add(List.of(other, batch)));
            }
            ofEarlierLanes.addAll(batches);
        });
        return arrivals;
    }

    private void visit(Schedule schedule, int machine, int crashesLeft) {
        if (++runs > MAX_RUNS) {
            throw new WeirException("This input has more than " + MAX_RUNS + " schedules that differ. Those tried have"
                    + " passed. Send less, allow fewer crashes, or call sample.");
        }
        Situation situation = new Situation(trial.apply(schedule), machine, crashesLeft);
        if (seen.add(situation)) {
            open.add(new Branch(schedule, situation));
        }
    }
}
