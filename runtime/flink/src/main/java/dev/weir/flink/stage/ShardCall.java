package dev.weir.flink.stage;

import dev.weir.core.operator.Origin;
import dev.weir.core.run.Rejection;
import dev.weir.core.stage.Alarms;
import dev.weir.core.stage.StageTime;
import dev.weir.core.stage.TimedCall;
import dev.weir.error.WeirException;
import dev.weir.flink.state.Shard;

/** The call in progress at one subtask of a keyed step. */
final class ShardCall extends TimedCall {
    private final String step;
    private final Shard shard;
    private final Frame frame;

    ShardCall(String step, Shard shard, Frame frame, Alarms alarms, StageTime time) {
        super(frame, alarms, time);
        this.step = step;
        this.shard = shard;
        this.frame = frame;
    }

    @Override
    protected boolean hasKey() {
        return shard.cursor().isSelected();
    }

    @Override
    public Object key() {
        return shard.cursor().key();
    }

    @Override
    public boolean holdsState() {
        return shard.holdsValues();
    }

    @Override
    public Origin origin() {
        return frame.place();
    }

    @Override
    public void setOrigin(Origin origin) {
        frame.recall(origin);
    }

    @Override
    public void rejectLate(Object element, String why) {
        frame.reject(step, Rejection.Reason.LATE, element, new WeirException(why), TOO_LATE);
    }
}
