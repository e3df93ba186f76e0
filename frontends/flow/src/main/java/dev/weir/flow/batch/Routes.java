package dev.weir.flow.batch;

import dev.weir.core.operator.Time;
import dev.weir.flow.row.FlowStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the streams that a function names, and keeps it to its {@code streams_dependency}. */
public final class Routes {
    private static final long MAX_SECONDS = Time.LIMIT / 2000;

    private final Signature signature;
    private final String[] outputs;
    private final String[] timers;
    private final boolean[][] mayEmit;
    private final boolean[][] maySet;

    public Routes(Signature signature) {
        this.signature = signature;
        this.outputs = signature.outputs().stream().map(FlowStream::getStreamId).toArray(String[]::new);
        this.timers = signature.timers().stream().map(TimerStream::id).toArray(String[]::new);
        this.mayEmit = allowed(outputs);
        this.maySet = allowed(timers);
    }

    private boolean[][] allowed(String[] targets) {
        List<String> parents = signature.parentStreams();
        boolean[][] allowed = new boolean[parents.size()][targets.length];
        for (int parent = 0; parent < allowed.length; parent++) {
            for (int target = 0; target < targets.length; target++) {
                allowed[parent][target] = signature
                        .dependencies()
                        .getOrDefault(targets[target], Set.of())
                        .contains(parents.get(parent));
            }
        }
        return allowed;
    }

    /** Refuses a time that is too far off to be seconds. */
    public static long checked(long seconds) {
        if (seconds < 0 || seconds > MAX_SECONDS) {
            throw new IllegalArgumentException(
                    "The time " + seconds + " is out of range. Times are seconds since 1970.");
        }
        return seconds;
    }

    @SuppressWarnings("ReferenceEquality") // a literal is the same object as the interned id
    public int outputOf(String streamId) {
        return outputs.length > 0 && outputs[0] == streamId ? 0 : indexOf(streamId, outputs, "output");
    }

    /** @param streamId null for the only one */
    public int timerOf(@Nullable String streamId) {
        if (streamId == null && timers.length != 1) {
            throw new IllegalArgumentException("A timer needs one of the computation's timer_streams, which are "
                    + List.of(timers) + ". Its name can be left out only if there is exactly one.");
        }
        return streamId == null ? 0 : indexOf(streamId, timers, "timer");
    }

    private int indexOf(String streamId, String[] known, String kind) {
        for (int index = 0; index < known.length; index++) {
            if (known[index].equals(streamId)) {
                return index;
            }
        }
        throw new IllegalArgumentException("The computation '" + signature.id() + "' has no " + kind + " stream '"
                + streamId + "'. It has " + List.of(known) + ".");
    }

    public void checkOutput(int parentStream, int output) {
        if (!mayEmit[parentStream][output]) {
            throw undeclared(parentStream, outputs[output]);
        }
    }

    public void checkTimer(int parentStream, int timer) {
        if (!maySet[parentStream][timer]) {
            throw undeclared(parentStream, timers[timer]);
        }
    }

    private IllegalArgumentException undeclared(int parentStream, String target) {
        String parent = signature.parentStreams().get(parentStream);
        return new IllegalArgumentException("The stream '" + target + "' is written from '" + parent
                + "', on which it does not depend. Add that to its streams_dependency"
                + (parent.equals(target) ? ", and set allow_timer_self_dependency." : "."));
    }
}
