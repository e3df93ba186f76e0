package dev.weir.core.operator;

import java.io.Serializable;
import java.util.function.LongUnaryOperator;

/**
 * A {@link Combiner} for a step with fixed windows. It may take only events that fall in one pane, and that all come before
 * the watermark reaches that pane's end. A partial result has the timestamp of any of its events.
 */
public interface PaneCombiner extends Serializable {
    Combiner combiner();

    /** Gives the end of the pane that holds a time. One thread at a time may use it. */
    LongUnaryOperator newPaneEnds();
}
