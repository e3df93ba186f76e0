package dev.weir.flink.stage;

import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;

/** The partial results that a sender holds back from a windowed step, by pane. None of those panes can have closed. */
final class HeldPanes {
    /** Events that are out of order, or from several splits, fill some panes at once. */
    private static final int MAX_PANES = 4;

    private static final class Pane {
        final Combiner.Link link;

        /** The earliest time that is known to fall in it. */
        long from = Time.END;

        /** {@link Time#NONE} while it is not in use. */
        long end = Time.NONE;

        Pane(Combiner.Link link) {
            this.link = link;
        }
    }

    final ReceiverWatermark receiver;
    private final Frame frame;
    private final LongUnaryOperator paneEnds;
    private final Receiver events;
    private final IntFunction<Combiner.Link> links;
    private final List<Pane> panes = new ArrayList<>();
    private Pane current;

    /**
     * @param events takes what is not combined
     * @param links makes the combiner for the first pane, the second, and so on
     */
    HeldPanes(
            Frame frame,
            ReceiverWatermark receiver,
            PaneCombiner grid,
            Receiver events,
            IntFunction<Combiner.Link> links) {
        this.frame = frame;
        this.receiver = receiver;
        this.paneEnds = grid.newPaneEnds();
        this.events = events;
        this.links = links;
        this.current = addPane();
    }

    /** Whether a time is known to fall in the pane of the last event that was combined. */
    boolean isInCurrent(long time) {
        return time >= current.from && time < current.end;
    }

    Receiver current() {
        return current.link;
    }

    /** {@link Time#END} if that pane has been sent. */
    long currentEnd() {
        return current.end == Time.NONE ? Time.END : current.end;
    }

    /** Where an event goes, if the sender's watermark has come no further than this. */
    Receiver wayFor(long time, long watermark) {
        long end = paneEnds.applyAsLong(time);
        if (end <= Math.max(watermark, receiver.bound())) {
            return events;
        }
        current = paneUntil(end);
        current.from = Math.min(current.from, time);
        current.end = end;
        return current.link;
    }

    private Pane paneUntil(long end) {
        Pane earliest = panes.get(0);
        for (Pane pane : panes) {
            if (pane.end == end) {
                return pane;
            }
            earliest = pane.end < earliest.end ? pane : earliest;
        }
        if (earliest.end != Time.NONE && panes.size() < MAX_PANES) {
            return addPane();
        }
        send(earliest);
        return earliest;
    }

    private Pane addPane() {
        Pane pane = new Pane(links.apply(panes.size()));
        panes.add(pane);
        return pane;
    }

    /** Sends the panes that a watermark would close, and returns the earliest end among the others. */
    long sendUpTo(long watermark) {
        long earliest = Time.END;
        for (Pane pane : panes) {
            if (pane.end <= watermark) {
                send(pane);
            } else {
                earliest = Math.min(earliest, pane.end);
            }
        }
        return earliest;
    }

    /** This may come in the midst of a call, which then goes on. */
    private void send(Pane pane) {
        if (pane.end != Time.NONE) {
            long origin = frame.origin;
            EventTime time = frame.eventTime();
            frame.standAt(pane.from, Time.NONE);
            pane.link.flush();
            frame.setEventTime(time);
            frame.origin = origin;
            pane.from = Time.END;
            pane.end = Time.NONE;
        }
    }
}
