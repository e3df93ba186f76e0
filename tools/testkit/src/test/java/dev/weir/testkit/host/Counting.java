package dev.weir.testkit.host;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.state.ValueState;

/** Counts names in the state {@code counter_count}, and replies with each new count. */
record Counting(Input<String, Long> input) implements Dataflow {
    static final Input<String, Long> INCREMENTS = Input.of("increments", String.class, Long.class);
    static final Counting COUNTER = new Counting(INCREMENTS);
    static final String COUNTS = "counter_count";

    @Override
    public void define(Pipeline p, Parameters params) {
        p.read(input).keyBy(name -> name).process("counter", Counter::new).replyTo(input);
    }

    /** The name "poison" throws after it has counted and replied, and "quiet" gets no reply. */
    static final class Counter extends StatefulFunction<String, String, Long> {
        private final ValueState<Long> count = value("count", Long.class);

        @Override
        protected void onEvent(String name, String event, Output<Long> out) {
            count.set(count.getOrDefault(0L) + 1);
            if (!name.equals("quiet")) {
                out.emit(count.get());
            }
            if (name.equals("poison")) {
                throw new IllegalStateException("refused");
            }
        }
    }
}
