package dev.weir.engine.run;

import static java.util.Objects.requireNonNull;

import dev.weir.engine.task.KeyedTask;
import dev.weir.engine.task.ParseTask;
import dev.weir.engine.task.Result;
import dev.weir.engine.task.Wave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Owns a share of the keys of every keyed stage, and parses whatever chunk is next when those have nothing to do. */
public final class Worker {
    private final Conductor conductor;
    private final Waves waves;

    /** By stage; null where that is not a source's. */
    private final @Nullable ParseTask[] parsers;

    private final List<KeyedTask> keyed;

    private boolean hasNews;

    Worker(Conductor conductor, Waves waves, @Nullable ParseTask[] parsers, List<KeyedTask> keyed) {
        this.conductor = conductor;
        this.waves = waves;
        this.parsers = parsers;
        this.keyed = keyed;
    }

    /** Does a bounded piece of work, and returns whether there was any. */
    public boolean step() {
        boolean conducted = conductor.step();
        hasNews = true;
        boolean worked = runKeyed() || parse();
        hasNews |= conducted;
        return worked || conducted;
    }

    /** Whether the last step, if it found work, may have given others some. They wait for a whole stage, not a share. */
    public boolean hasNews() {
        return hasNews;
    }

    /** Later stages go first: finishing a wave makes room, and its data is still in the cache. */
    private boolean runKeyed() {
        long number = -1;
        Wave wave = null;
        for (int index = keyed.size() - 1; index >= 0; index--) {
            KeyedTask task = keyed.get(index);
            if (number != task.nextWave()) {
                number = task.nextWave();
                wave = waves.get(number);
            }
            if (wave != null && task.isReadyFor(wave)) {
                note(wave, task.run(wave));
                hasNews = wave.isThrough(task.stageIndex());
                return true;
            }
        }
        return false;
    }

    private boolean parse() {
        Waves.Lane lane = waves.takeUnparsed();
        if (lane == null) {
            return false;
        }
        Wave wave = lane.wave();
        ParseTask task = requireNonNull(parsers[wave.orders().stageOfPiece().get(lane.index())]);
        note(wave, task.run(wave, lane.index()));
        return true;
    }

    private void note(Wave wave, Result result) {
        if (result.failure != null) {
            waves.failed(wave);
        }
    }
}
