package dev.weir.core.plan;

import dev.weir.type.DataType;
import java.io.Serializable;

/** How elements get from a port to a node. Several edges into one input merge. */
public sealed interface Edge extends Serializable {
    Port from();

    /** Within the same worker, by a plain call. */
    record Forward(Port from) implements Edge {}

    /**
     * To the worker that owns the element's key. A constant key gathers a stream in one place.
     *
     * @param input which input of the keyed node this feeds
     * @param timed whether the elements have timestamps, and their watermark counts
     */
    record ByKey(Port from, int input, DataType<?> valueType, boolean timed) implements Edge {}
}
