package dev.weir.engine.task;

import dev.weir.core.source.Piece;
import dev.weir.core.source.Stamps;
import dev.weir.core.stage.Stage;
import java.util.List;

/** One worker's means of parsing the chunks of one source. Any worker may take any chunk. */
public final class ParseTask {
    private final Chain chain;
    private final LaneStart start;
    private final boolean stamped;

    public ParseTask(Setting setting, Stage stage) {
        this(new Chain(setting, stage, false), stage);
    }

    private ParseTask(Chain chain, Stage stage) {
        this.chain = chain;
        this.stamped = stage.stamp() != null;
        Chain.Context context = new Chain.Context(chain, stage.node());
        this.start = context.copyOf(LaneStart.class, Entrance.TEMPLATE, chain.frame, context);
    }

    /** Finds the timestamps of a chunk's records, passing over those that fail, and has no other effect. */
    public static void findTimestamps(Setting setting, Stage stage, Piece piece, Stamps stamps) {
        ParseTask task = new ParseTask(new Chain(setting, stage, true), stage);
        task.chain.frame.begin(List.of(piece), List.of(), new Result());
        task.chain.frame.stamps = stamps;
        task.parse(piece, 0);
    }

    public Result run(Wave wave, int lane) {
        Stamps stamps = wave.buffers.stamps(lane);
        stamps.clear();
        stamps.reserve(stamped ? wave.orders.budget() : 0);
        chain.frame.stamps = stamps;
        return chain.run(wave, lane, result -> {
            result.recordsRead = parse(wave.orders.pieces().get(lane), lane);
        });
    }

    private int parse(Piece piece, int lane) {
        return piece.chunk() == null ? 0 : start.parse(piece.chunk(), lane);
    }
}
