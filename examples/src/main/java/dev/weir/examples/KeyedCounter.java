package dev.weir.examples;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.host.Input;

/** Counts the increments that an application sends, in the state {@code counts}. */
public final class KeyedCounter implements Dataflow {
    public record Increment(String counter) {}

    public static final Input<Increment, Void> INCREMENTS = Input.of("increments", Increment.class);

    @Override
    public void define(Pipeline p, Parameters params) {
        p.read(INCREMENTS).keyBy(Increment::counter).count("counts");
    }
}
