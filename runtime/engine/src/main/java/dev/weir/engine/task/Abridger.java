package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Time;
import dev.weir.core.stage.Channel;
import dev.weir.engine.state.KeyFormat;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a source's batch for a windowed step a shorter version, in which each frequent key's events are combined.
 *
 * <p>That is right only if all of them are on time, which nobody knows until the earlier chunks are parsed too. So both
 * versions are sent, and the receiver chooses.
 */
final class Abridger {
    private static final int PLACES = 1 << 12;

    private final KeyFormat keys;
    private final LongUnaryOperator paneEnds;
    private final Combiner.Link combiner;

    private Batch whole;
    private Batch abridged;
    private int row;

    Abridger(Channel channel, PaneCombiner panes, StepContext context) {
        this.keys = new KeyFormat(channel.keyType());
        this.paneEnds = panes.newPaneEnds();
        this.whole = new Batch(channel, keys);
        this.abridged = whole;
        this.combiner = panes.combiner()
                .instantiate(
                        context,
                        channel.keyType(),
                        new Rows(0),
                        new Rows(Combiner.INPUT),
                        (key, rows) -> {},
                        wanted -> PLACES);
    }

    void abridge(Batch batch) {
        if (batch.size() < 2 || combiner.passOver(batch.size())) {
            return;
        }
        long earliest = Time.END;
        long latest = Time.NONE;
        for (int index = 0; index < batch.size(); index++) {
            earliest = Math.min(earliest, batch.timestamps[index]);
            latest = Math.max(latest, batch.timestamps[index]);
        }
        long paneEnd = paneEnds.applyAsLong(earliest);
        if (latest < paneEnd) {
            whole = batch;
            abridged = batch.abridgeUntil(paneEnd);
            for (int index = 0; index < batch.size(); index++) {
                row = index;
                combiner.accept(keys.keyAt(batch, index), batch.value(index));
            }
            combiner.flush();
        }
    }

    /** Adds rows that all carry the batch's last watermark, which is its greatest. */
    private final class Rows implements Receiver {
        private final int input;

        Rows(int input) {
            this.input = input;
        }

        @Override
        public void accept(@Nullable Object key, Object value) {
            long origin = input == Combiner.INPUT ? Frame.NO_ORIGIN : whole.origins[row];
            int added = abridged.add(keys.codeOf(requireNonNull(key)), value, origin);
            if (!keys.isNumeric()) {
                abridged.setKey(added, key);
            }
            abridged.inputs[added] = (byte) input;
            abridged.timestamps[added] = whole.timestamps[row];
            abridged.watermarks[added] = whole.watermarks[whole.size() - 1];
        }

        @Override
        public boolean usesKey() {
            return true;
        }
    }
}
