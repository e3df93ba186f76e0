package dev.weir.engine.task;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.error.WeirException;
import dev.weir.host.Input;
import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** Ends a chain by noting each element as the reply to the event that it came of. */
record ReplyStep(Frame frame, String input, Freezer<Object> freezer, StepContext context) implements Receiver {
    @SuppressWarnings("unchecked") // the freezer checks each reply
    static ReplyStep of(Frame frame, Input<?, ?> input, StepContext context) {
        DataType<Object> type = (DataType<Object>) input.replyType().orElseThrow();
        return new ReplyStep(frame, input.name(), Freezer.of(type), context);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        try {
            frame.reply(input, freezer.freeze(value));
        } catch (WeirException misfit) {
            context.fail(value, misfit);
        }
    }

    @Override
    public boolean usesKey() {
        return false;
    }
}
