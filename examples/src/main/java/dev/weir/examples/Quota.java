package dev.weir.examples;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.error.ParameterException;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.host.Input;
import dev.weir.state.ValueState;

/** Grants each tenant {@code limit} units in all. A request is granted whole or not at all. */
public final class Quota implements Dataflow {
    public record Request(String tenant, long units) {}

    public record Decision(boolean granted, long remaining) {}

    public static final Input<Request, Decision> REQUESTS = Input.of("requests", Request.class, Decision.class);

    @Override
    public void define(Pipeline p, Parameters params) {
        long limit = params.number("limit");
        if (limit < 0) {
            throw new ParameterException("The parameter 'limit' must be 0 or more, not " + limit + ".");
        }
        p.read(REQUESTS)
                .keyBy(Request::tenant)
                .process("quota", () -> new Allowance(limit))
                .replyTo(REQUESTS);
    }

    static final class Allowance extends StatefulFunction<String, Request, Decision> {
        private final ValueState<Long> used = value("used", Long.class);
        private final long limit;

        Allowance(long limit) {
            this.limit = limit;
        }

        @Override
        protected void onEvent(String tenant, Request request, Output<Decision> out) {
            if (request.units() < 1) {
                throw new IllegalArgumentException("units must be at least 1, not " + request.units());
            }
            long before = used.getOrDefault(0L);
            long remaining = Math.max(0, limit - before); // an earlier run may have had a higher limit
            boolean granted = request.units() <= remaining;
            if (granted) {
                used.set(before + request.units());
            }
            out.emit(new Decision(granted, granted ? remaining - request.units() : remaining));
        }
    }
}
