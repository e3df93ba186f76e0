package dev.weir.core.upgrade;

import java.util.ArrayList;
import java.util.List;

/** What a comparison of two types has found so far. */
final class Verdict {
    final List<String> changes = new ArrayList<>();
    final List<Obstacle> obstacles = new ArrayList<>();
    boolean lossless = true;
    int renames;

    void accept(String change) {
        changes.add(change);
    }

    void acceptRename(String change) {
        changes.add(change);
        renames++;
    }

    void acceptLoss(String change) {
        changes.add(change);
        lossless = false;
    }

    Reading refuse(String difference, String remedy) {
        obstacles.add(new Obstacle(difference, remedy));
        return Reading.REFUSED;
    }
}
