package dev.weir.engine.run;

import dev.weir.engine.commit.Commit;
import dev.weir.engine.task.Wave;
import dev.weir.store.Block;
import java.util.BitSet;
import java.util.List;

/**
 * What the conductor has to do for a wave once its tasks have run.
 *
 * @param marks changes to the sources' time that come before the wave's pieces, such as a split falling idle
 * @param endedFeeds the sources, by stage, whose last piece is in this wave or an earlier one
 * @param cutShort whether the input was ended by request, and not read to its end
 * @param then what follows, if the wave commits
 * @param sourceBlocks filled when the wave is sequenced: the sources' part of its commit
 */
record Agenda(
        Wave wave,
        List<Runnable> marks,
        BitSet endedFeeds,
        boolean cutShort,
        Commit.Then then,
        List<Block> sourceBlocks) {}
