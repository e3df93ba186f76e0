package dev.weir.flink.stage;

import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.Time;
import dev.weir.core.source.Forecast;
import dev.weir.flink.wire.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that a subtask's {@link HeldPanes} arrive on time. A late event is rejected or reported by itself, which a
 * partial result cannot be. So a pane is sent ahead of any row or progress that could close it, and before the subtask
 * stops holding the watermark.
 */
final class Horizon {
    private final Frame frame;
    private final List<HeldPanes> held = new ArrayList<>();
    private long sentWatermark = Time.NONE;

    /** Null in a keyed stage, whose rows know their watermarks. */
    private @Nullable Forecast forecast;

    /** No pane that is held ends before this. */
    private long earliestEnd = Time.END;

    Horizon(Frame frame) {
        this.frame = frame;
    }

    HeldPanes watch(HeldPanes panes) {
        held.add(panes);
        return panes;
    }

    /** A source's rows learn their watermarks only once their chunk is parsed. */
    void beginChunk(Forecast next) {
        forecast = next;
    }

    /** Sends the panes that a row of the call in progress could close, and returns how far it could move time. */
    long advanceToCall() {
        long watermark = forecast == null ? Math.max(frame.watermark, frame.promise) : forecast.after(frame.stamps);
        if (watermark >= earliestEnd) {
            sendUpTo(watermark);
        }
        return watermark;
    }

    /** Where an event goes that does not fall in the same pane as the one before. */
    Receiver wayFor(HeldPanes panes, long time, long watermark) {
        Receiver way = panes.wayFor(time, Math.max(watermark, sentWatermark));
        earliestEnd = Math.min(earliestEnd, panes.currentEnd());
        return way;
    }

    void advanceTo(Progress progress) {
        // A late event's timer can take a keyed sender's watermark back, but not its receivers'.
        sentWatermark = Math.max(sentWatermark, progress.watermark());
        sendUpTo(progress.idle() ? Time.END : sentWatermark);
        held.forEach(panes -> panes.receiver.noteSent(progress));
    }

    void sendAll() {
        sendUpTo(Time.END);
    }

    private void sendUpTo(long watermark) {
        earliestEnd = Time.END;
        for (HeldPanes panes : held) {
            earliestEnd = Math.min(earliestEnd, panes.sendUpTo(watermark));
        }
    }

    void askReceivers() throws IOException {
        for (HeldPanes panes : held) {
            panes.receiver.askIfDue();
        }
    }

    void noteBarrier(long checkpoint) {
        held.forEach(panes -> panes.receiver.noteBarrier(checkpoint));
    }

    void noteComplete(long checkpoint) {
        held.forEach(panes -> panes.receiver.noteComplete(checkpoint));
    }
}
