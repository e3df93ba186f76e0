package dev.weir.flow.call;

import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.FlowStream;
import dev.weir.flow.row.KeyColumns;
import java.lang.invoke.MethodHandles;

/** Calls a row function for the messages of one step. It is copied per step, so that the function can be inlined. */
public final class RowCalls implements MessageHandler {
    public static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final RowFunction function;
    private final RowContext context;
    private final FlowStream<?>[] inputs;
    private final KeyColumns[] keys;

    RowCalls(RowFunction function, RowContext context) {
        this.function = function;
        this.context = context;
        this.inputs = context.signature.inputs().toArray(new FlowStream<?>[0]);
        this.keys = context.keysOfRows();
    }

    @Override
    public void onMessage(int input, Object row, long eventTimestamp, long now) {
        long number = context.begin(input);
        function.onMessage(
                new ExtendedMessage(inputs[input], row, keys[input], row, eventTimestamp, now, number),
                context,
                context);
        context.settle();
    }
}
