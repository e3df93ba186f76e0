package dev.weir.engine.task;

import dev.weir.connector.Chunk;
import dev.weir.connector.Records;
import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.run.Padded;
import java.lang.invoke.MethodHandles;

/** Begins a source's chain. Copied per source. */
final class Entrance extends Padded implements Records<Object>, LaneStart {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Frame frame;
    private final Chain.Context context;
    private final Receiver first;
    private long laneBits;
    private int records;

    Entrance(Frame frame, Chain.Context context) {
        this.frame = frame;
        this.context = context;
        this.first = context.output(StepContext.MAIN);
    }

    @Override
    public int parse(Chunk<Object, ?> chunk, int lane) {
        laneBits = (long) lane << 32;
        records = 0;
        chunk.parse(this);
        return records;
    }

    @Override
    public void add(int index, Object record) {
        Object renewed = Boxes.renew(record);
        frame.origin = laneBits | index;
        records++;
        first.accept(null, renewed);
    }

    @Override
    public void reject(int index, Exception cause) {
        frame.origin = laneBits | index;
        records++;
        context.fail(null, cause);
    }

    @Override
    public void outlast(Decoding decoding) {
        context.outlast(decoding);
    }
}
