package dev.weir.flow.call;

import dev.weir.flow.batch.Routes;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.key.GroupBy;
import dev.weir.flow.row.KeyColumns;
import dev.weir.flow.row.Keyed;
import dev.weir.flow.row.Message;
import dev.weir.flow.row.MessageIds;
import dev.weir.flow.state.StateDescriptor;
import dev.weir.type.Row;
import dev.weir.yson.YTreeNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The context and the collector of one call of a {@link dev.weir.flow.function.RowFunction} after another. */
public final class RowContext extends CallContext implements OutputCollector {
    private final Stage stage;
    private final KeyStates states;

    private long number = MessageIds.reserve();
    private int parentStream;

    public RowContext(Signature signature, Stage stage) {
        super(signature, stage::resource);
        this.stage = stage;
        this.states = new KeyStates(this, stage::cell);
    }

    /** For each input, what finds a row's key. Few functions ask for it, and so it need not be boxed for each. */
    KeyColumns[] keysOfRows() {
        GroupBy key = signature.key();
        return signature.inputs().stream()
                .map(key::keysOf)
                .<KeyColumns>map(finder -> row -> key.payloadOf(finder.apply((Row) row)))
                .toArray(KeyColumns[]::new);
    }

    /** Begins a call, and returns the number of its message, timer or visit. */
    public long begin(int stream) {
        parentStream = stream;
        return ++number;
    }

    /** Stores the live values of a call that has returned. */
    public void settle() {
        states.settle();
    }

    /** Drops the live values of a call that has failed. */
    public void forget() {
        states.forget();
    }

    @Override
    public <A> A getState(StateDescriptor<A> descriptor, Keyed keyed) {
        if (keyed.number() != number) {
            throw foreign("one kept from another call");
        }
        return states.get(descriptor);
    }

    @Override
    public Long getEpochInputEventWatermark() {
        return stage.watermark();
    }

    @Override
    public Map<String, YTreeNode> getComputationDynamicParameters() {
        return stage.dynamicParameters();
    }

    @Override
    public void addMessage(Message message, boolean distribute) {
        int output = routes.outputOf(message.getStreamId());
        routes.checkOutput(parentStream, output);
        stage.emit(output, outputs[output].rowOf(message), Routes.checked(message.getEventTimestamp()), distribute);
    }

    @Override
    public void addTimer(@Nullable String streamId, long triggerTimestamp, long eventTimestamp) {
        int timer = routes.timerOf(streamId);
        routes.checkTimer(parentStream, timer);
        stage.addTimer(timer, Routes.checked(triggerTimestamp), Routes.checked(eventTimestamp));
    }

    @Override
    public OutputCollector setParentIds(List<String> messageIds) {
        if (messageIds.isEmpty() || !messageIds.stream().allMatch(id -> MessageIds.numberOf(id) == number)) {
            throw foreign(messageIds);
        }
        return this;
    }
}
