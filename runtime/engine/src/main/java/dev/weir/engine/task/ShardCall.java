package dev.weir.engine.task;

import dev.weir.core.operator.Origin;
import dev.weir.core.run.Rejection;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.StageTime;
import dev.weir.core.stage.TimedCall;
import dev.weir.engine.state.Shard;
import dev.weir.error.WeirException;

/** The call in progress at one worker's instance of a keyed step. */
final class ShardCall extends TimedCall {
    private final String step;
    private final Shard shard;
    private final Frame frame;

    ShardCall(String step, Shard shard, Frame frame, Alarms alarms, StageTime time) {
        super(frame, alarms, time);
        this.step = step;
        this.shard = shard;
        this.frame = frame;

        frame.describeOwnCallsBy(this::describe);
    }

    @Override
    protected boolean hasKey() {
        return shard.cursor().isSelected();
    }

    @Override
    public Object key() {
        return shard.key(shard.cursor().slot());
    }

    @Override
    public boolean holdsState() {
        return shard.holdsValues(shard.cursor().slot());
    }

    @Override
    public Origin origin() {
        return new Origin(frame.place(), frame.setsAside() ? frame.text() : null);
    }

    @Override
    public void setOrigin(Origin origin) {
        frame.recall(origin);
    }

    @Override
    public void rejectLate(Object element, String why) {
        frame.reject(step, Rejection.Reason.LATE, element, new WeirException(why), late -> late.blockedBy(TOO_LATE));
    }
}
