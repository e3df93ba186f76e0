package dev.weir.flink.wire;

import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.plan.Edge;
import dev.weir.flink.state.Keys;
import java.util.Arrays;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.jspecify.annotations.Nullable;

/** What one subtask has yet to send to the subtasks of one keyed node. */
public final class Outbox {
    private final Format format;
    private final Trail trail;
    private final Draft[] drafts;
    private final boolean fromSource;
    private final boolean keepsRecords;

    /** By key group, the draft for its owner. */
    private final Draft[] owners;

    /** @param keepsRecords whether each row carries its record in full, so that a later step can set it aside */
    public Outbox(Format format, Trail trail, int lanes, int keyGroups, boolean fromSource, boolean keepsRecords) {
        this.format = format;
        this.trail = trail;
        this.fromSource = fromSource;
        this.keepsRecords = keepsRecords;
        this.drafts = new Draft[lanes];
        this.owners = new Draft[keyGroups];
        Arrays.setAll(drafts, lane -> new Draft());
        Arrays.setAll(
                owners,
                group -> drafts[KeyGroupRangeAssignment.computeOperatorIndexForKeyGroup(keyGroups, lanes, group)]);
    }

    /** The end of a chain that sends events by a route. */
    public Receiver events(StepContext context, int route, Edge.ByKey edge) {
        return context.copyOf(
                Receiver.class, Exchange.TEMPLATE, this, format, route, edge, trail, context, keepsRecords);
    }

    /** Sends a change to a broadcast table to all subtasks. */
    public void broadcast(int route, Object key, @Nullable Object value) {
        for (Draft draft : drafts) {
            draft.addChange(format, route, null, key, value);
        }
    }

    /** Sends a change to a table to the subtask that keeps the key's copy; see {@link dev.weir.flink.state.Table.Rows}. */
    public void copy(int route, Object key, @Nullable Object subKey, @Nullable Object value) {
        draftFor(format.keys.hash(key)).addChange(format, route, key, subKey, value);
    }

    Draft draftFor(int hash) {
        return owners[Keys.groupOf(hash, owners.length)];
    }

    public long bytes() {
        long bytes = 0;
        for (Draft draft : drafts) {
            bytes += draft.bytes();
        }
        return bytes;
    }

    public boolean hasAnythingFor(int lane) {
        return drafts[lane].bytes() > 0;
    }

    /** The body of a parcel with all that is owed to a subtask. A source's stamps must have become watermarks. */
    public byte[] take(int lane, Progress progress) {
        return drafts[lane].take(progress, format.timed, fromSource ? trail.stamps : null);
    }
}
