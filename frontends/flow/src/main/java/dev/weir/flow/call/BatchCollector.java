package dev.weir.flow.call;

import dev.weir.flow.batch.Batch;
import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.row.Message;
import dev.weir.flow.row.MessageIds;
import dev.weir.type.Row;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts in a batch the results that come of some of its items. */
final class BatchCollector implements OutputCollector {
    private final Batch batch;
    private final long firstNumber;
    private final int first;

    /** The parents' distinct streams. */
    private final int[] streams;

    private final long eventTimestamp;
    private final boolean oneKey;

    /** @param firstNumber the message number of the batch's first item */
    BatchCollector(Batch batch, long firstNumber, int... parents) {
        this.batch = batch;
        this.firstNumber = firstNumber;
        this.first = parents[0];
        long least = Long.MAX_VALUE;
        boolean same = true;
        for (int parent : parents) {
            least = Math.min(least, batch.eventTimestamp(parent));
            same &= batch.keyIndex(parent) == batch.keyIndex(first);
        }
        this.streams = parents.length == 1 ? new int[] {batch.stream(first)} : streamsOf(batch, parents);
        this.eventTimestamp = least;
        this.oneKey = same;
    }

    private static int[] streamsOf(Batch batch, int[] parents) {
        BitSet streams = new BitSet();
        for (int parent : parents) {
            streams.set(batch.stream(parent));
        }
        return streams.stream().toArray();
    }

    @Override
    public void addMessage(Message message, boolean distribute) {
        int output = batch.routes().outputOf(message.getStreamId());
        for (int stream : streams) {
            batch.routes().checkOutput(stream, output);
        }
        Row row = batch.signature().outputs().get(output).rowOf(message);
        batch.emit(first, output, row, orInherited(message.getEventTimestamp()), distribute);
    }

    @Override
    public void addTimer(@Nullable String streamId, long triggerTimestamp, long ownEventTimestamp) {
        if (!oneKey) {
            throw new IllegalArgumentException(
                    "A timer gets its parents' key, but these have several. Call setParentIds first.");
        }
        int timer = batch.routes().timerOf(streamId);
        for (int stream : streams) {
            batch.routes().checkTimer(stream, timer);
        }
        batch.addTimer(first, timer, triggerTimestamp, orInherited(ownEventTimestamp));
    }

    private long orInherited(long own) {
        return own == 0 ? eventTimestamp : own;
    }

    @Override
    public OutputCollector setParentIds(List<String> messageIds) {
        if (messageIds.isEmpty()) {
            throw CallContext.foreign(messageIds);
        }
        int[] parents = new int[messageIds.size()];
        int count = 0;
        for (String id : messageIds) {
            long item = MessageIds.numberOf(id) - firstNumber;
            if (item < 0 || item >= batch.size()) {
                throw CallContext.foreign(messageIds);
            }
            parents[count++] = (int) item;
        }
        return new BatchCollector(batch, firstNumber, parents);
    }
}
