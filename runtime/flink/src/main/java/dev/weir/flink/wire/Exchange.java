package dev.weir.flink.wire;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Time;
import dev.weir.core.plan.Edge;
import dev.weir.flink.state.Keys;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Ends a chain by writing each element into the draft for the subtask that owns its key. Copied per step. */
final class Exchange implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Outbox outbox;
    private final Keys keys;
    private final Codec<Object> keyCodec;
    private final Codec<Object> valueCodec;
    private final DataType<Object> valueType;
    private final int route;
    private final boolean namesRoute;
    private final boolean mayBeKey;
    private final boolean timedNode;
    private final Edge.ByKey edge;
    private final Trail trail;
    private final StepContext context;
    private final boolean keepsRecords;

    Exchange(
            Outbox outbox,
            Format format,
            int route,
            Edge.ByKey edge,
            Trail trail,
            StepContext context,
            boolean keepsRecords) {
        this.outbox = outbox;
        this.keys = format.keys;
        this.keyCodec = format.keyCodec;
        this.valueCodec = format.routes[route].values();
        this.valueType = format.routes[route].type();
        this.route = route;
        this.namesRoute = format.soleRoute < 0;
        this.mayBeKey = format.routes[route].mayBeKey();
        this.timedNode = format.timed;
        this.edge = edge;
        this.trail = trail;
        this.context = context;
        this.keepsRecords = keepsRecords;
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        Draft draft = outbox.draftFor(keys.hash(requireNonNull(key)));
        ByteWriter out = draft.rows;
        int start = out.size();
        try {
            if (namesRoute) {
                out.writeVarInt(route);
            }
            keyCodec.write(key, out);
            boolean isKey = mayBeKey && key.equals(value);
            if (mayBeKey) {
                out.writeBoolean(isKey);
            }
            if (!isKey) {
                valueCodec.write(value, out);
            }
        } catch (RuntimeException misfit) {
            out.truncate(start);
            context.refuse(new Arrival(edge.input(), key, value), explained(value, misfit));
            return;
        }
        if (timedNode && edge.timed()) {
            draft.setTime(trail.timestamp, trail.watermark, edge.inOrder() ? trail.promise : Time.NONE);
        } else if (timedNode) {
            draft.setTime(Time.NONE, Time.NONE, Time.NONE);
        }
        draft.endRow(trail, keepsRecords);
    }

    /** A codec trusts its values. A freezer says which field is at fault. */
    private RuntimeException explained(Object value, RuntimeException misfit) {
        try {
            Object unused = Freezer.of(valueType).freeze(value);
            return misfit;
        } catch (RuntimeException explanation) {
            return explanation;
        }
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
