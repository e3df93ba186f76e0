package dev.weir.engine.run;

import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.spi.ClassCopies;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/** Keeps the class copies of the last plan, so that a pipeline that is started again finds its steps compiled. */
final class WarmCode {
    private record Entry(List<Object> steps, ClassCopies copies) {}

    /** Soft, since it holds on to the user's classes. */
    private static SoftReference<Entry> last = new SoftReference<>(null);

    private WarmCode() {}

    static synchronized ClassCopies copiesFor(Plan plan) {
        List<Object> steps = new ArrayList<>();
        for (Node node : plan.nodes()) {
            steps.add(node.name());
            node.functions().forEach(function -> steps.add(function.getClass()));
        }
        Entry entry = last.get();
        if (entry == null || !entry.steps().equals(steps)) {
            entry = new Entry(steps, new ClassCopies(Lookalikes.in(plan)));
            last = new SoftReference<>(entry);
        }
        return entry.copies();
    }
}
