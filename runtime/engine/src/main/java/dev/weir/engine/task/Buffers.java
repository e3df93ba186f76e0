package dev.weir.engine.task;

import dev.weir.core.source.Stamps;
import dev.weir.core.stage.Channel;
import dev.weir.core.stage.Topology;
import java.util.Arrays;

/** The memory that one wave needs. There is a fixed number of these, which bounds all that is in flight. */
public final class Buffers {
    private final int workers;

    /** By channel, sending lane and receiving worker. A lane's are made by the first task to fill them. */
    private final Batch[][][] batches;

    /** By channel and sending lane. */
    private final Savings[][] savings;

    private final Stamps[] stamps;

    public Buffers(Topology topology, int workers) {
        this.workers = workers;
        this.batches = new Batch[topology.channels().size()][workers][];
        this.savings = new Savings[batches.length][workers];
        for (Savings[] lanes : savings) {
            Arrays.setAll(lanes, lane -> new Savings());
        }
        this.stamps = new Stamps[workers];
        Arrays.setAll(stamps, lane -> new Stamps());
    }

    public Stamps stamps(int lane) {
        return stamps[lane];
    }

    Batch[] emptyBatches(Outbox outbox, int lane) {
        Channel channel = outbox.channel;
        Batch[] row = batches[channel.index()][lane];
        if (row == null) {
            row = new Batch[workers];
            Arrays.setAll(row, owner -> outbox.newBatch());
            batches[channel.index()][lane] = row;
        }
        for (Batch batch : row) {
            batch.clear();
        }
        return row;
    }

    Savings savings(Channel channel, int lane) {
        return savings[channel.index()][lane];
    }

    Batch batch(Channel channel, int lane, int owner) {
        return batches[channel.index()][lane][owner];
    }
}
