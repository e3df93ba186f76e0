package dev.weir.core.stage;

import dev.weir.type.DataType;

/**
 * All edges from one stage into one keyed stage. They share their batches, so that their elements stay in order.
 *
 * @param timed whether the receiving stage has event time, so that rows carry a timestamp and a watermark
 * @param holdsTime whether the sending stage's watermark counts for the receiving one's
 * @param manyInputs whether rows must say which input of the step they are for
 * @param entersLoop whether it leads from the head of a loop into its body
 */
public record Channel(
        int index,
        int from,
        int toNode,
        DataType<?> keyType,
        boolean fromSource,
        boolean timed,
        boolean holdsTime,
        boolean manyInputs,
        boolean entersLoop) {

    /** The same under another index, for a runner that counts its channels in its own way. */
    public Channel numbered(int newIndex) {
        return new Channel(newIndex, from, toNode, keyType, fromSource, timed, holdsTime, manyInputs, entersLoop);
    }

    /** The same, with rows that say which input they are for. */
    public Channel withManyInputs() {
        return new Channel(index, from, toNode, keyType, fromSource, timed, holdsTime, true, entersLoop);
    }

    /** The same kind of rows, as the receiving stage hands them to itself. */
    public Channel asFeedback() {
        return new Channel(index, from, toNode, keyType, false, timed, false, true, false);
    }
}
